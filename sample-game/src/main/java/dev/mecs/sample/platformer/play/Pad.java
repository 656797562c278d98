package dev.mecs.sample.platformer.play;

import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;
import org.jspecify.annotations.Nullable;

/** The buttons of a person, whatever the device. The host fills it in, and {@link Steering} reads it. */
public final class Pad {
    private static final Controls NOTHING = new Controls(Direction.NONE, false, false);

    /** What a tick has not yet seen. Frames may be shorter than ticks, and a tap must not fall between two. */
    private Controls unsent = NOTHING;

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
        unsent = NOTHING;
        return sample;
    }
}
