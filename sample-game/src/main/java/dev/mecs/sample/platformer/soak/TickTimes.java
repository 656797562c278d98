package dev.mecs.sample.platformer.soak;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** How long ticks take, in buckets that are each a sixteenth wider than the one before. Any thread may add to it. */
final class TickTimes {
    private static final double GROWTH = 1 + 1.0 / 16;
    private static final double LOG_GROWTH = Math.log(GROWTH);
    private static final int BUCKETS = 512;

    private final AtomicLongArray counts = new AtomicLongArray(BUCKETS);
    private final LongAdder totalNanos = new LongAdder();

    void add(long nanos) {
        counts.incrementAndGet(Math.min(BUCKETS - 1, (int) (Math.log((double) Math.max(1, nanos)) / LOG_GROWTH)));
        totalNanos.add(nanos);
    }

    double meanMicros() {
        return totalNanos.sum() / 1e3 / Math.max(1, count());
    }

    /** The upper edge of the bucket that holds that share of the ticks. */
    double micros(double share) {
        double wanted = share * count();
        int bucket = 0;
        for (long seen = counts.get(0); seen < wanted && bucket < BUCKETS - 1; seen += counts.get(bucket)) bucket++;
        return Math.pow(GROWTH, bucket + 1) / 1e3;
    }

    private long count() {
        return IntStream.range(0, BUCKETS).mapToLong(counts::get).sum();
    }
}
