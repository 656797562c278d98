package dev.mecs.sample.platformer.bot;

import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Forces;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;

/** One step of a bot's route: run toward an x, with or without a full jump, until the hero stands there. */
record Move(float targetX, boolean jump) {
    /** A move that has not arrived by then is given up. */
    static final int MAX_TICKS = 4 * Platformer.TICKS_PER_SECOND;

    /** How many columns a jump can cross. */
    private static final int REACH = 5;

    /** How many tiles away a bot still takes platforms and pickups into account. */
    static final int HORIZON = REACH + 2;

    /** A little over half the distance run in a tick, so that a hero cannot step across its target. */
    private static final float TOLERANCE = 0.6f * Forces.RUN_SPEED / Platformer.TICKS_PER_SECOND;

    /** The moves worth trying from an x. Each ends in the middle of a column. */
    static List<Move> from(float x) {
        float middle = TileMap.cell(x) + 0.5f;
        List<Move> moves = new ArrayList<>();
        for (int columns = -REACH; columns <= REACH; columns++) {
            if (Math.abs(columns) <= 2) moves.add(new Move(middle + columns, false));
            moves.add(new Move(middle + columns, true));
        }
        return moves;
    }

    Direction run(float x) {
        return Math.abs(targetX - x) <= TOLERANCE ? Direction.NONE : Direction.of(targetX - x);
    }
}
