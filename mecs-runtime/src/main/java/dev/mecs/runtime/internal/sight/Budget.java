package dev.mecs.runtime.internal.sight;

/**
 * Moves a player's {@link Horizon} so that its deltas fit the bytes that they may have.
 *
 * <p>It goes by the mean over a third of a second. The horizon comes in at once, and goes out only in small steps,
 * after there has been room for a while. That wait doubles whenever a step turns out too far, so that entities do not
 * flicker on a path whose capacity is uncertain.
 */
public final class Budget {
    // A load is the deltas' size as a share of what they may have. The horizon rests between the second and 1.
    private static final double TARGET_LOAD = 0.85;
    private static final double ROOMY_LOAD = 0.7;

    private static final double LEAST_FACTOR = 0.25;
    private static final double MOST_FACTOR = 2;

    /**
     * An entity that enters costs several times as much as one that moves, so a step uses only this share of the room.
     */
    private static final double STEP_SHARE = 1.0 / 3;

    private static final int LEAST_WAIT_SECONDS = 2;
    private static final int MOST_WAIT_SECONDS = 16;

    private final Horizon horizon;
    private final int ticksPerSecond;
    // Times are counted in ticks of its own, since a restore turns the simulation's back.
    private long now;
    private long windowStart;
    private long roomySince;
    // When the horizon last went out, or -1 if it has come in since.
    private long lastStepOut = -1;
    private int waitSeconds = LEAST_WAIT_SECONDS;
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
    public void spend(int size, int limit) {
        used += size;
        allowed += limit;
        if (++deltas < 2 || (now - windowStart) * 3 < ticksPerSecond) {
            return;
        }
        double load = (double) used / (double) Math.max(1, allowed);
        skip();
        if (load > 1) {
            moveIn(load);
        } else if (load >= ROOMY_LOAD) {
            roomySince = now;
        } else if (Float.isFinite(horizon.distance()) && now - roomySince >= (long) waitSeconds * ticksPerSecond) {
            horizon.scale(Math.min(MOST_FACTOR, 1 + (TARGET_LOAD / load - 1) * STEP_SHARE));
            lastStepOut = now;
        }
    }

    private void moveIn(double load) {
        if (lastStepOut >= 0) {
            boolean tooFar = now - lastStepOut < (long) MOST_WAIT_SECONDS * ticksPerSecond;
            waitSeconds = tooFar ? Math.min(MOST_WAIT_SECONDS, 2 * waitSeconds) : LEAST_WAIT_SECONDS;
        }
        lastStepOut = -1;
        roomySince = now;
        horizon.scale(Math.max(LEAST_FACTOR, TARGET_LOAD / load));
    }
}
