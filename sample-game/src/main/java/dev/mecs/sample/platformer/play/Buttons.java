package dev.mecs.sample.platformer.play;

import dev.mecs.sample.client.InputBuffer;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;

/** The platformer's buttons, on their way from a client to {@link PlayerInput}. */
public final class Buttons extends InputBuffer<Controls> {
    @Override
    protected Controls merge(Controls earlier, Controls later) {
        return new Controls(
                later.run() == Direction.NONE ? earlier.run() : later.run(),
                earlier.jump() || later.jump(),
                earlier.fire() || later.fire());
    }
}
