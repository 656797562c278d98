/** Finding and reading entities, and how long a result stays valid. */
@NullMarked
package dev.mecs.runtime.internal.query;

import org.jspecify.annotations.NullMarked;
