package dev.mecs.runtime.internal.net.protocol;

/**
 * Estimates how much a path carries, and how much of that it loses at random, from the other end's receipts.
 *
 * <p>A path has no known limit until it shows one. The sign of a limit is a standing queue: no round trip in a whole
 * interval is near the shortest. The rate then falls to a little below what was delivered, and rises again, slowly at
 * first. Loss counts only if it is heavy, lasts, and stops once less is sent, as at a bottleneck with a short buffer.
 */
final class CongestionControl {
    /** The rate of a path that has shown no limit, in bytes a second. */
    static final double UNLIMITED = 1e9;

    /** The lowest rate. Receipts and acknowledgements alone can take half of it. */
    static final int MIN_RATE = 16_000;

    private static final double NANOS = 1e9;
    private static final long INTERVAL_NANOS = 250_000_000;
    private static final int MIN_SAMPLES = 3;
    private static final long TOLERATED_QUEUE_NANOS = 25_000_000;
    private static final long MAX_JITTER_NANOS = 100_000_000;
    private static final long MAX_PAUSE_NANOS = 1_000_000_000;
    private static final double BACK_OFF = 0.88;
    private static final double PROBE_STEP = 0.003;
    private static final double FORGET_LIMIT_ABOVE = 32e6;
    private static final int MAX_FUTILE_CUTS = 2;
    private static final double HEAVY_LOSS = 0.15;
    private static final int HEAVY_INTERVALS = 4;
    private static final int MIN_DATAGRAMS = 8;
    private static final int TRIAL_DATAGRAMS = 40;
    private static final int LOSS_MEMORY = 100;
    private static final double LOSS_DECAY = 0.95;
    private static final int SMOOTHING = 16;

    private double rate = UNLIMITED;
    private int intervalsSinceCut;
    // What was sent before this time says nothing about the present rate.
    private long settledAt;

    private long baseRoundTrip = Long.MAX_VALUE;
    private long lastRoundTrip;
    private long lastStep;
    private double jitter;
    private long queueAtCut = Long.MAX_VALUE;
    private int futileCuts;
    private double rateBeforeCuts;

    private double recentDatagrams;
    private double recentLost;
    private double toleratedLoss;
    private int heavyIntervals;
    // The loss that caused the last cut, until it is known whether the cut has helped. Otherwise 0.
    private double lossOnTrial;

    // The present interval.
    private long start;
    private long firstSentAt;
    private int samples;
    private long shortest;
    private long datagrams;
    private long lost;
    private long bytes;
    private long streamBytes;

    CongestionControl(long now) {
        settledAt = now;
    }

    /** In bytes a second, with the headers of QUIC, UDP and IP. */
    double rate() {
        return rate;
    }

    /** The share of recent datagrams that were lost, other than in a queue that overflowed. */
    double loss() {
        return recentDatagrams == 0 ? 0 : Math.max(0, Math.min(1, recentLost / recentDatagrams));
    }

    /** Whether nothing should be sent for now, so that a queue drains. */
    boolean isDraining(long now) {
        return now - settledAt < 0;
    }

    /** Counts what a receipt newly reports on: datagrams, those of them that are missing, and their bytes. */
    void count(long newDatagrams, long newlyLost, long newBytes) {
        datagrams += newDatagrams;
        lost += newlyLost;
        bytes += newBytes;
    }

    /** Counts bytes of the stream that have newly arrived. */
    void countStream(long newBytes) {
        streamBytes += newBytes;
    }

    /** Takes the round trip of the last datagram that was counted. */
    void sample(long sentAt, long roundTrip, long now) {
        boolean first = baseRoundTrip == Long.MAX_VALUE;
        baseRoundTrip = Math.min(baseRoundTrip, roundTrip);
        long step = first ? 0 : roundTrip - lastRoundTrip;
        // A queue grows or drains for many samples in a row, so only a step that undoes the last one is jitter.
        long undone = (step < 0) == (lastStep < 0) ? 0 : Math.min(Math.abs(step), Math.abs(lastStep));
        jitter += (2.0 * (double) Math.min(undone, MAX_JITTER_NANOS) - jitter) / SMOOTHING;
        lastStep = step;
        lastRoundTrip = roundTrip;
        shortest = Math.min(shortest, roundTrip);
        long arrived = sentAt + roundTrip;
        boolean complete = !first && ++samples >= MIN_SAMPLES && arrived - start >= INTERVAL_NANOS;
        if (complete) {
            judge((double) (arrived - start) / NANOS, now);
        }
        if (first || complete) {
            start = arrived;
            firstSentAt = sentAt;
            shortest = Long.MAX_VALUE;
            samples = 0;
            datagrams = 0;
            lost = 0;
            bytes = 0;
            streamBytes = 0;
        }
    }

    private void judge(double seconds, long now) {
        double share = Math.max(0, Math.min(1, (double) lost / (double) datagrams));
        double delivered = ((double) bytes * (1 - share) + (double) streamBytes) / seconds;
        // What is lost at random takes no room at the bottleneck, or has already passed it.
        double carried =
                Math.min((double) (bytes + streamBytes) / seconds, delivered / (1 - Math.min(loss(), HEAVY_LOSS)));
        long queue = shortest - baseRoundTrip;
        double oneDatagram = TransportChannel.MAX_DATAGRAM * NANOS / rate;
        if (firstSentAt - settledAt < 0) {
            // If the path only stalled, it now delivers the backlog quickly, and that takes the cut back.
            rate = Math.max(rate, BACK_OFF * carried);
        } else if (queue > TOLERATED_QUEUE_NANOS + 2 * jitter + oneDatagram) {
            answerQueue(queue, carried, now);
        } else {
            queueAtCut = Long.MAX_VALUE;
            futileCuts = 0;
            answerLoss(share, delivered, now);
        }
    }

    private void answerQueue(long queue, double carried, long now) {
        if (queueAtCut == Long.MAX_VALUE) {
            rateBeforeCuts = Math.max(carried, MIN_RATE);
        }
        futileCuts = queue > BACK_OFF * (double) queueAtCut ? futileCuts + 1 : 0;
        queueAtCut = queue;
        if (futileCuts == MAX_FUTILE_CUTS) {
            // Sending less does not shorten it, so the route has become longer, or the queue is someone else's.
            baseRoundTrip = shortest;
            rate = Math.max(rate, rateBeforeCuts);
        } else {
            cut(carried, now + Math.min(MAX_PAUSE_NANOS, lastRoundTrip - baseRoundTrip));
        }
    }

    private void answerLoss(double share, double delivered, long now) {
        double decay = recentDatagrams > LOSS_MEMORY ? LOSS_DECAY : 1;
        recentDatagrams = recentDatagrams * decay + (double) datagrams;
        recentLost = recentLost * decay + (double) lost;
        if (lossOnTrial > 0) {
            if (recentDatagrams >= TRIAL_DATAGRAMS) endTrial();
            return;
        }
        toleratedLoss = Math.min(toleratedLoss, loss());
        heavyIntervals = datagrams >= MIN_DATAGRAMS && share > toleratedLoss + HEAVY_LOSS ? heavyIntervals + 1 : 0;
        if (heavyIntervals == HEAVY_INTERVALS) {
            heavyIntervals = 0;
            lossOnTrial = share;
            rateBeforeCuts = rate;
            recentDatagrams = 0;
            recentLost = 0;
            cut(delivered, now);
        } else if (rate < UNLIMITED) {
            rate *= 1 + PROBE_STEP * ++intervalsSinceCut;
            rate = rate > FORGET_LIMIT_ABOVE ? UNLIMITED : rate;
        }
    }

    /** Loss that goes on at a lower rate is random, and is no reason to send less. */
    private void endTrial() {
        if (loss() > lossOnTrial / 2) {
            toleratedLoss = loss();
            rate = rateBeforeCuts;
        }
        lossOnTrial = 0;
    }

    private void cut(double carried, long settled) {
        rate = Math.max(MIN_RATE, BACK_OFF * Math.min(rate, carried));
        intervalsSinceCut = 0;
        settledAt = settled;
    }
}
