package dev.mecs.runtime.internal.net.server;

/**
 * Computes when a room's turns are due. A turn is a tick, or for a slow game a part of one, since connections need
 * attention more often. A room that is behind catches up one turn at a time, so it does not starve the others.
 */
final class TickPacer {
    private static final int MIN_TURNS_PER_SECOND = 20;
    private static final long CATCH_UP_NANOS = 250_000_000;
    private static final long NANOS = 1_000_000_000;

    private final int turnsPerTick;
    private final int turnsPerSecond;
    private final int turnsPerUpdate;
    private final long start;
    private long turn;
    private boolean updateDue = true;

    TickPacer(int ticksPerSecond, int updatesPerSecond, long now) {
        turnsPerTick = (MIN_TURNS_PER_SECOND + ticksPerSecond - 1) / ticksPerSecond;
        turnsPerSecond = ticksPerSecond * turnsPerTick;
        turnsPerUpdate = (turnsPerSecond - 1) / updatesPerSecond + 1;
        start = now;
    }

    double turnSeconds() {
        return 1.0 / turnsPerSecond;
    }

    long tickNanos() {
        return NANOS * turnsPerTick / turnsPerSecond;
    }

    boolean isUpdateDue() {
        return updateDue;
    }

    /** When the present turn is, or was, due. */
    long due() {
        return start + turn / turnsPerSecond * NANOS + turn % turnsPerSecond * NANOS / turnsPerSecond;
    }

    /** Moves to the next turn, and returns how many ticks are left out because they are too long overdue. */
    long advance(long now) {
        long updatesBefore = turn / turnsPerUpdate;
        turn++;
        long leftOut = Math.max(0, now - due() - CATCH_UP_NANOS) / tickNanos();
        turn += leftOut * turnsPerTick;
        // An update whose turn was left out is sent in this one.
        updateDue = turn / turnsPerUpdate != updatesBefore;
        return leftOut;
    }
}
