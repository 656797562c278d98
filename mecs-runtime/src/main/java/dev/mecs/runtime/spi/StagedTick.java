package dev.mecs.runtime.spi;

import dev.mecs.runtime.Tick;
import java.util.function.IntToLongFunction;

/** The {@link Tick} of a generated loop, which moves it along the rows as it does a staged accessor. */
public final class StagedTick implements Tick {
    /** The row being visited. */
    public int row;

    private final float seconds;
    private final IntToLongFunction number;

    /** {@code number} gives the tick's number to a row, and keeps that row from being skipped next time. */
    public StagedTick(float seconds, IntToLongFunction number) {
        this.seconds = seconds;
        this.number = number;
    }

    @Override
    public long number() {
        return number.applyAsLong(row);
    }

    @Override
    public float seconds() {
        return seconds;
    }
}
