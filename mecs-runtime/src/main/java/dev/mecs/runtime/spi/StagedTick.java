package dev.mecs.runtime.spi;

import dev.mecs.runtime.Tick;

/** The {@link Tick} of a generated loop, which moves it along the rows as it does a staged accessor. */
public final class StagedTick implements Tick {
    /** The row being visited. */
    public int row;

    /** The number of the running tick. */
    public long current;

    private final float seconds;
    private final AwakeRows awake;

    public StagedTick(float seconds, AwakeRows awake) {
        this.seconds = seconds;
        this.awake = awake;
    }

    @Override
    public long number() {
        awake.add(row);
        return current;
    }

    @Override
    public float seconds() {
        return seconds;
    }
}
