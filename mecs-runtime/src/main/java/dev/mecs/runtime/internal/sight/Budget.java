package dev.mecs.runtime.internal.sight;

import java.util.Arrays;

/**
 * Moves a player's {@link Horizon} so that its deltas fit the bytes that they may have. It goes by their mean size over
 * a third of a second.
 *
 * <p>The horizon comes in at once, also when deltas grow past what the path is known to carry. It goes out again when
 * the deltas have become smaller than the size that fitted then. A larger allowance alone is trusted less, since a
 * path's capacity is only a guess until it is used. That is tried in steps which start small, after a wait that doubles
 * whenever a try fails. So entities do not flicker.
 */
public final class Budget {
    // Shares of the allowance. The horizon aims at the first, and rests while deltas take between the second and all.
    private static final double TARGET = 0.85;
    private static final double ROOMY = 0.7;

    /** An allowance below this share of the last one is a cut of the rate, and not its usual drift. */
    private static final double CUT = 0.9;

    /** Deltas that grow by themselves may take this multiple of the trusted allowance. More would queue. */
    private static final double UNTRIED = 1.1;

    private static final double LEAST_FACTOR = 0.25;
    private static final double MOST_FACTOR = 2;

    /**
     * An entity that enters costs several times as much as one that moves, so a step uses only this share of the room.
     */
    private static final double STEP_SHARE = 1.0 / 3;

    private static final double FIRST_TRY = 0.04;
    private static final int WINDOWS_PER_SECOND = 3;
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
    private double used;
    private long allowed;
    // The means of the last window. The size is 0 if the horizon has come in since.
    private double lastSize;
    private double lastAllowance;
    // The sizes of the last windows since the horizon came in. It goes out only as far as the largest of them allows.
    private final double[] recentSizes = new double[STEP_SECONDS * WINDOWS_PER_SECOND];
    private int nextRecent;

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

    /**
     * Counts a delta's bytes, against those that one update is allowed.
     *
     * @param updates how many updates it stands for. The entities that come and go take bytes in proportion to that,
     *     and those that move hardly more, so its size is taken to grow with the root
     */
    public void spend(int bytes, int updates, int allowedBytes) {
        used += bytes / Math.sqrt(updates);
        allowed += allowedBytes;
        deltas++;
        double size = used / deltas;
        if (allowedBytes < CUT * lastAllowance && lastSize > allowedBytes) {
            // The path has turned out narrower. The size is already known, and waiting would only cost updates.
            moveIn(Math.max(lastSize, deltas > 2 ? size : 0), allowedBytes);
            endWindow(0, allowedBytes);
        } else if (deltas >= 2 && (now - windowStart) * WINDOWS_PER_SECOND >= ticksPerSecond) {
            double allowance = (double) allowed / deltas;
            endWindow(size, allowance);
            judge(size, allowance);
        }
    }

    private void endWindow(double size, double allowance) {
        skip();
        lastSize = size;
        lastAllowance = allowance;
    }

    private void judge(double size, double allowance) {
        recentSizes[nextRecent] = size;
        nextRecent = (nextRecent + 1) % recentSizes.length;
        if (size > allowance) {
            moveIn(size, allowance);
        } else if (Float.isFinite(horizon.distance()) && size > UNTRIED * trusted) {
            moveIn(size, trusted);
        } else if (size >= ROOMY * allowance) {
            roomySince = now;
        } else if (Float.isFinite(horizon.distance())) {
            moveOut(largestRecentSize(), allowance);
        }
    }

    private double largestRecentSize() {
        double largest = 0;
        for (double size : recentSizes) largest = Math.max(largest, size);
        return largest;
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
        lastSize = 0;
        Arrays.fill(recentSizes, 0);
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
