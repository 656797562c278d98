package dev.mecs.runtime.internal.net.impair;

import java.util.Random;

/** Decides the fate of each packet in one direction of a path. One thread at a time uses it. */
public final class OneWayPath {
    /** What {@link #transit} gives for a packet that never arrives. */
    public static final long DROPPED = -1;

    /** The headers of IPv4 and UDP, which a bottleneck carries too. */
    private static final int HEADER_BYTES = 28;

    private static final double NANOS = 1e9;

    private final Random random;
    private long busyUntil;
    private long burstEnd;

    public OneWayPath(Random random, long now) {
        this.random = random;
        busyUntil = now;
        burstEnd = now;
    }

    /** The nanoseconds that a packet with that much UDP payload takes, or {@link #DROPPED}. */
    public long transit(Conditions conditions, int bytes, long now) {
        if (isLost(conditions, now)) {
            return DROPPED;
        }
        long queued = 0;
        if (conditions.bytesPerSecond() > 0) {
            double nanosPerByte = NANOS / conditions.bytesPerSecond();
            queued = queueDelay(now) + (long) ((bytes + HEADER_BYTES) * nanosPerByte);
            if (queued > conditions.queueBytes() * nanosPerByte) {
                return DROPPED;
            }
            busyUntil = now + queued;
        }
        return queued + conditions.delay() + (long) (random.nextDouble() * (double) conditions.jitter());
    }

    /** How long a packet that is sent now waits at the bottleneck. */
    public long queueDelay(long now) {
        return Math.max(0, busyUntil - now);
    }

    private boolean isLost(Conditions conditions, long now) {
        if (conditions.burst() == 0 || conditions.loss() == 0) {
            return random.nextDouble() < conditions.loss();
        }
        double meanGap = (double) conditions.burst() * (1 - conditions.loss()) / conditions.loss();
        while (now - burstEnd >= 0) {
            burstEnd += (long) (random.nextExponential() * meanGap) + conditions.burst();
        }
        return burstEnd - now <= conditions.burst();
    }
}
