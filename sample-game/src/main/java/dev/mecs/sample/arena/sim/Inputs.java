package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;

/** What players may send. MECS drops an input unless the sender owns the hero. */
public final class Inputs {
    private Inputs() {}

    /** What a player holds from now on: a way to walk, an angle to aim at, and the trigger. */
    @Message(input = true)
    public record Steer(@Recipient Entity hero, float x, float y, float aim, boolean fire) {
        public Steer {
            if (!(Math.abs(x) <= 1 && Math.abs(y) <= 1)) {
                throw new IllegalArgumentException("x and y must be from -1 to 1");
            }
            requireAngle(aim);
        }
    }

    @Message(input = true)
    public record Dash(@Recipient Entity hero) {}

    /** Fires the lance, which at once hits all enemies on a line. */
    @Message(input = true)
    public record Lance(@Recipient Entity hero, float aim) {
        public Lance {
            requireAngle(aim);
        }
    }

    /** Goes from the result back to the lobby. */
    @Message(input = true)
    public record Restart() {}

    private static void requireAngle(float aim) {
        if (!(Math.abs(aim) <= Arena.TURN)) throw new IllegalArgumentException("aim must be from -2 pi to 2 pi");
    }
}
