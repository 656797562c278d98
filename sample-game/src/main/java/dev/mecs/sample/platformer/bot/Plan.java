package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;
import dev.mecs.sample.platformer.sim.Position;
import java.util.List;

/**
 * What a bot has in mind. It is on the hero, in the bot's view alone, and so is forgotten when the hero dies.
 *
 * <p>A move is played blind, from a script. Online, what the bot sees lags behind what it has sent, and steering by
 * sight would overshoot. A script only happens that much later.
 *
 * @param runs the sign of the direction to run in, for each tick from {@code startTick}
 * @param ticksToWait how long it stands about before its first move
 */
@Component(scope = Scope.VIEW)
@SuppressWarnings("ArrayRecordComponent") // MECS stores it inline, and nothing compares two plans.
record Plan(@Capacity(Move.MAX_TICKS) byte[] runs, boolean jump, long startTick, int ticksToWait) {
    /** The script that takes a hero along a forecast's path. */
    static Plan of(Move move, Position start, List<Position> path, long tick) {
        byte[] runs = new byte[path.size()];
        for (int i = 0; i < runs.length; i++) {
            runs[i] = (byte) move.run((i == 0 ? start : path.get(i - 1)).x()).sign();
        }
        return new Plan(runs, move.jump(), tick, 0);
    }
}
