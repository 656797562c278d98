package dev.mecs.sample.platformer.play;

import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;
import org.jspecify.annotations.Nullable;

/**
 * Buffers the buttons that a person holds, from any device, until the next tick. The host fills it in each frame, and
 * {@link PlayerInput} samples it once in each tick.
 */
public final class InputBuffer {
    private static final Controls NO_INPUT = new Controls(Direction.NONE, false, false);

    /**
     * All buttons held since the last sample. Frames may be shorter than ticks, so a short tap could otherwise be lost.
     */
    private Controls unsent = NO_INPUT;

    private long sampledTick = -1;

    /** Notes what is held in this frame. */
    public void hold(Direction run, boolean jump, boolean fire) {
        unsent = new Controls(run == Direction.NONE ? unsent.run() : run, jump || unsent.jump(), fire || unsent.fire());
    }

    /** All that was held since the last sample, or null if that tick has had its sample. */
    @Nullable
    Controls sample(long tick) {
        if (tick == sampledTick) return null;
        sampledTick = tick;
        Controls sample = unsent;
        unsent = NO_INPUT;
        return sample;
    }
}
