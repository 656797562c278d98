/** Implements the public API: the simulation, the builders and the mirrors. */
@NullMarked
package dev.mecs.runtime.internal.engine;

import org.jspecify.annotations.NullMarked;
