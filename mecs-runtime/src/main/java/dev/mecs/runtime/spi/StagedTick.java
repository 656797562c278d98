package dev.mecs.runtime.spi;

import dev.mecs.runtime.Tick;

/** The {@link Tick} of a generated loop. Like a staged accessor, it is made for one block and the JIT removes it. */
public final class StagedTick implements Tick {
    /** The row being visited. */
    public int row;

    private final Call call;
    private final float seconds;

    public StagedTick(Call call) {
        this.call = call;
        this.seconds = call.tickSeconds();
    }

    @Override
    public long number() {
        return call.tickNumber(Values.row(row, call.method()));
    }

    @Override
    public float seconds() {
        return seconds;
    }
}
