/** The implementation of {@code Simulation} and its builder. */
@NullMarked
package dev.mecs.runtime.internal.engine;

import org.jspecify.annotations.NullMarked;
