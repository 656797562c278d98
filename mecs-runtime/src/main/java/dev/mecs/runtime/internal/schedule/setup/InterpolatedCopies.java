package dev.mecs.runtime.internal.schedule.setup;

import dev.mecs.runtime.internal.storage.ColumnSet;

/**
 * The two copies of a component that its {@code @Interpolated} reads with one snap distance need.
 *
 * @param earlier the values of the tick before the last
 * @param blended what is read
 */
public record InterpolatedCopies(ColumnSet earlier, ColumnSet blended, float snap) {}
