package dev.mecs.runtime.internal.sight;

/**
 * Moves a player's {@link Horizon} so that its deltas fit the bytes that they may have. It goes by their mean size over
 * a third of a second.
 *
 * <p>The horizon comes in at once. It goes out again when the deltas have become smaller than the size that fitted
 * then. A larger allowance alone is trusted less, since a path's capacity is only a guess until it is used. That is
 * tried in steps which start small, after a wait that doubles whenever a try fails. So entities do not flicker.
 */
public final class Budget {
    // Shares of the allowance. The horizon aims at the first, and rests while deltas take between the second and all.
    private static final double TARGET = 0.85;
    private static final double ROOMY = 0.7;

    private static final double LEAST_FACTOR = 0.25;
    private static final double MOST_FACTOR = 2;

    /**
     * An entity that enters costs several times as much as one that moves, so a step uses only this share of the room.
     */
    private static final double STEP_SHARE = 1.0 / 3;

    private static final double FIRST_TRY = 0.04;
    private static final int STEP_SECONDS = 2;
    private static final int LEAST_WAIT_SECONDS = 4;
    private static final int MOST_WAIT_SECONDS = 32;

    private final Horizon horizon;
    private final int ticksPerSecond;
    // Times are counted in ticks of its own, since a restore turns the simulation's back.
    private long now;
    private long windowStart;
    private long roomySince;
    // When a larger allowance was last tried, or -1 if the horizon has come in since.
    private long lastTry = -1;
    private int waitSeconds = LEAST_WAIT_SECONDS;
    // The allowance that is believed, and the share by which the next try raises it.
    private double trusted;
    private double nextTry = FIRST_TRY;
    private int deltas;
    private long used;
    private long allowed;

    public Budget(Horizon horizon, int ticksPerSecond) {
        this.horizon = horizon;
        this.ticksPerSecond = ticksPerSecond;
    }

    public void tick() {
        now++;
    }

    /** Passes over a delta whose size says nothing, because it is the whole state or still carries the last move. */
    public void skip() {
        windowStart = now;
        deltas = 0;
        used = 0;
        allowed = 0;
    }

    /** Counts a delta's bytes, against those that it was allowed. */
    public void spend(int bytes, int allowedBytes) {
        used += bytes;
        allowed += allowedBytes;
        if (++deltas < 2 || (now - windowStart) * 3 < ticksPerSecond) {
            return;
        }
        double size = (double) used / deltas;
        double allowance = (double) allowed / deltas;
        skip();
        if (size > allowance) {
            moveIn(size, allowance);
        } else if (size >= ROOMY * allowance) {
            roomySince = now;
        } else if (Float.isFinite(horizon.distance())) {
            moveOut(size, allowance);
        }
    }

    private void moveIn(double size, double allowance) {
        if (lastTry >= 0) {
            boolean failed = !havePassed(MOST_WAIT_SECONDS, lastTry);
            waitSeconds = failed ? Math.min(MOST_WAIT_SECONDS, 2 * waitSeconds) : LEAST_WAIT_SECONDS;
        }
        lastTry = -1;
        nextTry = FIRST_TRY;
        roomySince = now;
        trusted = allowance;
        horizon.scale(Math.max(LEAST_FACTOR, TARGET * allowance / size));
    }

    private void moveOut(double size, double allowance) {
        if (size < ROOMY * trusted) {
            double room = TARGET * Math.min(trusted, allowance) / size - 1;
            if (havePassed(STEP_SECONDS, roomySince)) horizon.scale(Math.min(MOST_FACTOR, 1 + room * STEP_SHARE));
        } else if (havePassed(waitSeconds, roomySince) && (lastTry < 0 || havePassed(STEP_SECONDS, lastTry))) {
            double factor = Math.min(1 + nextTry, TARGET * allowance / size);
            trusted = Math.max(trusted, size * factor / TARGET);
            nextTry = Math.min(MOST_FACTOR - 1, 2 * nextTry);
            lastTry = now;
            horizon.scale(factor);
        }
    }

    private boolean havePassed(int seconds, long since) {
        return now - since >= (long) seconds * ticksPerSecond;
    }
}
