/** Keeping a world's state and going back to it, at a cost that follows what has changed in between. */
@NullMarked
package dev.mecs.runtime.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
