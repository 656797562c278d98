/** How a delta packs entities and values into bits, for both the simulation and the view. */
@NullMarked
package dev.mecs.runtime.internal.delta;

import org.jspecify.annotations.NullMarked;
