/** Indexes that follow the dirty rows of a store: by coordinates, by a key, and in an order. */
@NullMarked
package dev.mecs.runtime.internal.index;

import org.jspecify.annotations.NullMarked;
