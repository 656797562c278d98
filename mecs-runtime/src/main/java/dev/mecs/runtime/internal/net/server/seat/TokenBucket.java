package dev.mecs.runtime.internal.net.server.seat;

/** Limits how often a client may do something: a steady rate, with bursts of five seconds' worth. */
final class TokenBucket {
    private static final double BURST_SECONDS = 5;
    private static final double NANOS = 1e9;

    private final int perSecond;
    private final String things;
    private double left;
    private long updated;

    TokenBucket(int perSecond, String things, long now) {
        this.perSecond = perSecond;
        this.things = things;
        left = perSecond * BURST_SECONDS;
        updated = now;
    }

    /**
     * Adds the tokens of a whole absence, up to a longest one, since what the client queued meanwhile arrives at once.
     */
    void refill(long now, long longestNanos) {
        double most = perSecond * (BURST_SECONDS + (double) longestNanos / NANOS);
        left = Math.min(most, left + (double) (now - updated) / NANOS * perSecond);
        updated = now;
    }

    void use(long now) {
        left = Math.max(left, Math.min(perSecond * BURST_SECONDS, left + (double) (now - updated) / NANOS * perSecond));
        updated = now;
        if (--left < 0) {
            throw new IllegalArgumentException("The client sent more than " + perSecond + " " + things + " a second.");
        }
    }
}
