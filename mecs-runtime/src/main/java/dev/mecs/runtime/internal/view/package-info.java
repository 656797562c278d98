/** The copy of a world that deltas feed, and the frames that run on it. */
@NullMarked
package dev.mecs.runtime.internal.view;

import org.jspecify.annotations.NullMarked;
