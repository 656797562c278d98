package dev.mecs.sample.platformer.terminal;

import dev.mecs.sample.platformer.play.Match;
import dev.mecs.sample.platformer.sim.Direction;

/**
 * Makes held buttons out of key presses, since a terminal never says that a key came up. A run goes on until it is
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

    /** The opposite way stops a run first, so a tap is enough to halt at an edge. */
    void run(Direction way) {
        run = run == way.opposite() ? Direction.NONE : way;
    }

    void stop() {
        run = Direction.NONE;
    }

    /** Repeats do not prolong it, since the button has to come up before the next jump. */
    void jump() {
        if (jumpLeft <= -RELEASE_SECONDS) jumpLeft = JUMP_SECONDS;
    }

    void fire() {
        fireLeft = FIRE_SECONDS;
    }

    /** Runs a frame with what is held, and lets that much time pass. */
    void play(Match match, double seconds) {
        match.frame(seconds, run, jumpLeft > 0, fireLeft > 0);
        double held = Math.min(seconds, MAX_FRAME_SECONDS);
        jumpLeft -= held;
        fireLeft -= held;
        if (!match.hasHero()) stop();
    }
}
