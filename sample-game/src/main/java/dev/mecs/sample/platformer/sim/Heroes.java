package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;

/** Spawns heroes, and applies their players' input to them. */
public final class Heroes {
    public static final Size SIZE = new Size(0.35f, 0.45f);
    public static final int MAX_HEALTH = 3;

    private Heroes() {}

    static void spawn(EntityLibrary library, Entity player) {
        Checkpoint checkpoint = library.singleton(Checkpoint.class);
        library.spawn(
                new Hero(player),
                library.get(player, Owner.class),
                new Controls(Direction.NONE, false, false),
                new Facing(Direction.RIGHT),
                new Jump(false, 0),
                new Health(MAX_HEALTH),
                new Position(checkpoint.x(), checkpoint.y()),
                new Velocity(0, 0),
                Contact.NONE,
                SIZE);
    }

    /** Input only records what is held. Systems act on it, so sending more often makes nobody faster. */
    @Interpreter
    static void steer(Steer steer, ControlsWriter controls, FacingWriter facing) {
        controls.set(new Controls(steer.run(), steer.jump(), steer.fire()));
        if (steer.run() != Direction.NONE) facing.way(steer.run());
    }
}
