package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;
import dev.mecs.sample.platformer.sim.Position;
import java.util.List;

/**
 * The input that a bot will send in each tick of its current move. It is a view component of the hero, so it is dropped
 * when the hero dies.
 *
 * @param runs the sign of the direction to run in, for each tick from {@code startTick}
 * @param ticksToWait how long the hero waits before its first move
 */
@Component(scope = Scope.VIEW)
@SuppressWarnings("ArrayRecordComponent") // MECS stores it inline, and nothing compares two plans.
record Plan(@Capacity(Move.MAX_TICKS) byte[] runs, boolean jump, long startTick, int ticksToWait) {
    /** The plan that takes a hero along a simulated path. */
    static Plan of(Move move, Position start, List<Position> path, long tick) {
        byte[] runs = new byte[path.size()];
        for (int i = 0; i < runs.length; i++) {
            runs[i] = (byte) move.run((i == 0 ? start : path.get(i - 1)).x()).sign();
        }
        return new Plan(runs, move.jump(), tick, 0);
    }
}
