package dev.mecs.runtime.internal.net.congestion;

/**
 * Finds a standing queue in a path's round trips: one that no round trip of a whole interval has escaped. Times are in
 * nanoseconds.
 */
final class DelaySignal {
    private static final long NOTICED_QUEUE = 5_000_000;
    private static final long TOLERATED_QUEUE = 25_000_000;
    private static final long PASSING_QUEUE = 120_000_000;
    private static final int PASSING_INTERVALS = 3;
    private static final long MAX_JITTER = 100_000_000;
    private static final int SMOOTHING = 16;

    /** The shortest round trip is forgotten after one or two such spans, since the route may have become longer. */
    private static final int SPAN_INTERVALS = 120;

    /** Other traffic is taken to have ended after this many intervals in a row with a short queue. */
    private static final int CALM_INTERVALS = 40;

    private static final int CALM_INTERVALS_AFTER_DRAIN = 5;

    private long shortestOfInterval = Long.MAX_VALUE;
    private long shortestOfSpan = Long.MAX_VALUE;
    private long base = Long.MAX_VALUE;
    private int intervals;
    private int calmIntervals;
    private int longIntervals;
    private int growingIntervals;
    private long last;
    private long lastStep;
    private double jitter;
    private long queue;
    private long noise;
    private long foreignQueue;

    void sample(long roundTrip) {
        long step = last == 0 ? 0 : roundTrip - last;
        // A queue grows or drains for many samples in a row, so only a step that undoes the last one is jitter.
        long undone = (step < 0) == (lastStep < 0) ? 0 : Math.min(Math.abs(step), Math.abs(lastStep));
        jitter += (2.0 * (double) Math.min(undone, MAX_JITTER) - jitter) / SMOOTHING;
        lastStep = step;
        last = roundTrip;
        shortestOfInterval = Math.min(shortestOfInterval, roundTrip);
        shortestOfSpan = Math.min(shortestOfSpan, roundTrip);
        base = Math.min(base, roundTrip);
    }

    /** Ends an interval. A datagram that takes that long at the bottleneck is no queue. */
    void endInterval(long oneDatagram) {
        growingIntervals = shortestOfInterval - base > queue + NOTICED_QUEUE + (long) jitter ? growingIntervals + 1 : 0;
        queue = shortestOfInterval - base;
        noise = (long) (2 * jitter) + oneDatagram;
        shortestOfInterval = Long.MAX_VALUE;
        calmIntervals = isShort() ? calmIntervals + 1 : 0;
        longIntervals = isTooLong() ? longIntervals + 1 : 0;
        if (calmIntervals >= CALM_INTERVALS) foreignQueue = 0;
        if (++intervals % SPAN_INTERVALS == 0) {
            base = shortestOfSpan;
            shortestOfSpan = Long.MAX_VALUE;
        }
    }

    /** The round trip without any queue. */
    long base() {
        return base;
    }

    /** The standing queue of the last interval. */
    long queue() {
        return queue;
    }

    /** How long a queue is put down to other traffic. */
    long foreignQueue() {
        return foreignQueue;
    }

    boolean hasQueue() {
        return queue > NOTICED_QUEUE + noise;
    }

    boolean isShort() {
        return queue <= TOLERATED_QUEUE + noise;
    }

    boolean isTooLong() {
        return queue > TOLERATED_QUEUE + noise + foreignQueue;
    }

    /**
     * Whether a queue that is too long may yet be a passing delay, as from a radio link or a busy machine. A great one
     * is given one interval, and a small one a few, unless it is what the sender expected. A passing delay comes in one
     * step, so a queue that has grown in two intervals in a row, and still does, is none.
     */
    boolean mayPass(boolean isExpected) {
        if (growingIntervals >= 2 && last - base > queue + NOTICED_QUEUE) return false;
        boolean isSmall = queue < PASSING_QUEUE + noise + foreignQueue;
        return isSmall ? !isExpected && longIntervals <= PASSING_INTERVALS : longIntervals == 1;
    }

    /** Notes that sending less has not removed the queue. A download's queue swings, so twice as much is allowed. */
    void tolerate() {
        foreignQueue = 2 * queue;
    }

    /** Notes that sending less has removed the queue. If a download has only backed off too, it will soon be back. */
    void drained() {
        calmIntervals = Math.max(calmIntervals, CALM_INTERVALS - CALM_INTERVALS_AFTER_DRAIN);
    }
}
