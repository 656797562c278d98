/** Finds the points near a place. It knows nothing of entities, so any set of points can use it. */
@NullMarked
package dev.mecs.runtime.internal.spatial;

import org.jspecify.annotations.NullMarked;
