package dev.mecs.sample.platformer.terminal;

import dev.mecs.sample.platformer.play.PlatformerClient;
import dev.mecs.sample.platformer.sim.Direction;

/**
 * Turns key presses into held buttons, since a terminal does not report key releases. A run goes on until it is
 * stopped, and a jump or a shot holds its button for a moment.
 */
final class StickyKeys {
    /** Long enough to reach the top of a jump. */
    private static final double JUMP_SECONDS = 0.4;

    private static final double FIRE_SECONDS = 0.2;

    /** Long enough for a tick to see the button up. */
    private static final double RELEASE_SECONDS = 0.05;

    /** A stall counts for no more than this, or it would use up a jump that the game has yet to see. */
    private static final double MAX_FRAME_SECONDS = 0.1;

    private Direction run = Direction.NONE;
    private double jumpLeft = -RELEASE_SECONDS;
    private double fireLeft;

    /** Starts running. The opposite direction first stops a run, so one tap is enough to halt at an edge. */
    void run(Direction way) {
        run = run == way.opposite() ? Direction.NONE : way;
    }

    void stop() {
        run = Direction.NONE;
    }

    /** Starts a jump. Key repeats do not prolong it, since the button must be released before the next jump. */
    void jump() {
        if (jumpLeft <= -RELEASE_SECONDS) jumpLeft = JUMP_SECONDS;
    }

    void fire() {
        fireLeft = FIRE_SECONDS;
    }

    /** Runs a frame with what is held, and lets that much time pass. */
    void play(PlatformerClient client, double seconds) {
        client.frame(seconds, run, jumpLeft > 0, fireLeft > 0);
        double held = Math.min(seconds, MAX_FRAME_SECONDS);
        jumpLeft -= held;
        fireLeft -= held;
        if (!client.hasHero()) stop();
    }
}
