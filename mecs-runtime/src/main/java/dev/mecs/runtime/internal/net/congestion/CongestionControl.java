package dev.mecs.runtime.internal.net.congestion;

import dev.mecs.runtime.internal.net.fragment.Fragments;

/**
 * Estimates how much a path carries, and how much of that it loses at random, from the other end's receipts.
 *
 * <p>A path has no known limit until the {@link DelaySignal} or the {@link LossSignal} shows one. The rate is then cut
 * to below what the path carried, the queue is drained, and the rate rises again, slowly at first. A signal that
 * outlasts a few cuts in a row has another cause, such as a download or a bad radio link. The cuts are then undone, and
 * that much is tolerated. So a connection that is alone keeps the queue short, and one that is not competes as TCP
 * does, by loss.
 */
public final class CongestionControl {
    /** The rate of a path that has shown no limit, in bytes a second. */
    public static final double UNLIMITED = 1e9;

    /** The lowest rate. Receipts and acknowledgements alone can take half of it. */
    public static final int MIN_RATE = 16_000;

    private static final double NANOS = 1e9;
    private static final long INTERVAL_NANOS = 250_000_000;
    private static final int MIN_SAMPLES = 3;
    private static final double DELAY_BACK_OFF = 0.88;
    private static final double LOSS_BACK_OFF = 0.75;

    /**
     * Each interval adds this much times the square root of the rate, times the intervals since the last cut. With the
     * root, a slow connection gains on a fast one that shares its path.
     */
    private static final double PROBE_STEP = 0.8;

    private static final double NEAR_LIMIT_STEP = 0.25;
    private static final double PAST_LIMIT = 1.08;

    /** After cuts that were needless, the rate rises as if the last were this many intervals ago. */
    private static final int HEAD_START = 20;

    private static final double FORGET_LIMIT_ABOVE = 8e6;
    private static final int MAX_DELAY_CUTS = 2;
    private static final int MAX_LOSS_CUTS = 3;

    /** A signal that returns before the rate is back at this share of what it was shows that the cut did not help. */
    private static final double RECOVERED = 0.96;

    /** With a rate of this many times what it sends, a connection has no recent reason to expect a queue. */
    private static final double FAR_FROM_LIMIT = 1.5;

    /** A rate of over this many times what is sent is not in use. A game that fills its budget stays below that. */
    private static final double UNUSED = 1.7;

    /** A queue that a cut has brought below this share is still draining. */
    private static final double SHRUNK = 0.75;

    /** The share of the rate that is used while a queue drains. Some must go, or the view would stand still. */
    private static final double DRAINING_SHARE = 0.25;

    private static final long MAX_DRAIN_NANOS = 1_500_000_000;

    private final DelaySignal delay = new DelaySignal();
    private final LossSignal loss = new LossSignal();
    private double rate = UNLIMITED;
    private int intervalsSinceCut;
    // The end of the last drain. What was sent before says nothing about the present rate.
    private long settledAt;

    // The cuts in a row that have not removed their signal.
    private int delayCuts;
    private int lossCuts;
    private double rateBeforeCuts;
    private double rateAtCut;
    private long queueAtCut;
    private boolean cutWithLongQueue;

    // The present interval, which begins with the first sample.
    private boolean started;
    private long start;
    private long firstSentAt;
    private int samples;
    private long datagrams;
    private long lost;
    private long bytes;
    private long streamBytes;

    public CongestionControl(long now) {
        settledAt = now;
    }

    /** In bytes a second, with the headers of QUIC, UDP and IP. */
    public double rate() {
        return rate;
    }

    /** The rate to send at now, which is lower while a queue drains. */
    public double pacingRate(long now) {
        return now - settledAt < 0 ? Math.max(MIN_RATE / 2.0, DRAINING_SHARE * rate) : rate;
    }

    /** The share of recent datagrams that were lost, other than in a queue that overflowed. */
    public double loss() {
        return loss.randomLoss();
    }

    /** The nanoseconds that other traffic may add to a round trip. */
    public long foreignQueue() {
        return delay.foreignQueue();
    }

    /** Counts what a receipt newly reports on: datagrams, those of them that are missing, and their bytes. */
    public void count(long newDatagrams, long newlyLost, long newBytes) {
        loss.count(newDatagrams, newlyLost);
        datagrams += newDatagrams;
        lost += newlyLost;
        bytes += newBytes;
    }

    /** Counts bytes of the stream that have newly arrived. */
    public void countStream(long newBytes) {
        streamBytes += newBytes;
    }

    /** Takes the round trip of the last datagram that was counted, and the bytes that are still unconfirmed. */
    public void sample(long sentAt, long roundTrip, long inFlight, long now) {
        delay.sample(roundTrip);
        long arrived = sentAt + roundTrip;
        boolean complete = started && ++samples >= MIN_SAMPLES && arrived - start >= INTERVAL_NANOS;
        if (complete) {
            judge((double) (arrived - start) / NANOS, inFlight, now);
        }
        if (!started || complete) {
            started = true;
            start = arrived;
            firstSentAt = sentAt;
            samples = 0;
            bytes = 0;
            streamBytes = 0;
            datagrams = 0;
            lost = 0;
        }
    }

    private void judge(double seconds, long inFlight, long now) {
        double share = LossSignal.share((double) lost, (double) datagrams);
        double delivered = ((double) bytes * (1 - share) + (double) streamBytes) / seconds;
        // What is lost at random takes no room at the bottleneck, or has already passed it.
        double carried = Math.min(
                (double) (bytes + streamBytes) / seconds, delivered / (1 - Math.min(loss(), LossSignal.HEAVY_LOSS)));
        delay.endInterval((long) (Fragments.SIZE * NANOS / rate));
        if (firstSentAt - settledAt < 0) {
            loss.discardBatch();
            // If the path only stalled, it now delivers the backlog quickly, and that takes the cut back.
            // The stream is left out, since its position also leaps when a lost packet has been resent.
            double backlogRate = (double) bytes * (1 - share) / seconds;
            if (lossCuts == 0 && delay.isShort()) rate = Math.max(rate, DELAY_BACK_OFF * backlogRate);
            return;
        }
        if (cutWithLongQueue && delay.isShort()) delay.drained();
        cutWithLongQueue = false;
        if (loss.hasBatch() && loss.showsCongestion(delay.hasQueue(), !delay.isShort())) {
            answerLoss(carried, inFlight, now);
        } else if (delay.isTooLong() && (delayCuts > 0 || !delay.mayPass(rate < FAR_FROM_LIMIT * carried))) {
            answerDelay(carried, inFlight, now);
        } else {
            probe(carried);
        }
    }

    private void answerLoss(double carried, long inFlight, long now) {
        if (lossCuts == MAX_LOSS_CUTS) {
            loss.endCuts();
            undoCuts();
        } else {
            if (lossCuts == 0) loss.firstCut();
            cut(LOSS_BACK_OFF, carried, inFlight, now);
            lossCuts++;
        }
    }

    private void answerDelay(double carried, long inFlight, long now) {
        boolean isShrinking = delayCuts > 0 && (double) delay.queue() < SHRUNK * (double) queueAtCut;
        if (delayCuts == MAX_DELAY_CUTS && !isShrinking) {
            delay.tolerate();
            undoCuts();
        } else {
            cut(DELAY_BACK_OFF, carried, inFlight, now);
            delayCuts = isShrinking ? 1 : delayCuts + 1;
        }
    }

    private void probe(double carried) {
        boolean hasRecovered = rate >= RECOVERED * rateAtCut;
        if (hasRecovered) {
            // Loss that comes with a queue may be that of other traffic, to which the cut was owed.
            if (lossCuts > 0 && !delay.hasQueue() && loss.endCuts()) undoCuts();
            delayCuts = 0;
            lossCuts = 0;
        }
        if (rate < UNLIMITED) {
            // As in CUBIC, it rises slowest around the last limit, so that little has queued when the next cut comes.
            boolean isNearLimit = hasRecovered && rate < PAST_LIMIT * rateAtCut;
            // A rate that is not being used has not been tested. If it rose as fast, the end of each lull in a game
            // would flood the path.
            int steps = hasRecovered && rate > UNUSED * carried ? 1 : ++intervalsSinceCut;
            rate += (isNearLimit ? NEAR_LIMIT_STEP : PROBE_STEP) * Math.sqrt(rate) * steps;
            rate = rate > FORGET_LIMIT_ABOVE ? UNLIMITED : rate;
        }
    }

    private void cut(double backOff, double carried, long inFlight, long now) {
        rateAtCut = Math.max(MIN_RATE / backOff, Math.min(rate, carried));
        if (delayCuts + lossCuts == 0) rateBeforeCuts = rateAtCut;
        rate = backOff * rateAtCut;
        intervalsSinceCut = 0;
        queueAtCut = delay.queue();
        cutWithLongQueue = !delay.isShort();
        // The round trips are old news if the queue has been growing, but what is unconfirmed is not.
        double unconfirmed = (double) inFlight * NANOS / Math.max(MIN_RATE, carried) - (double) delay.base();
        double queue = Math.max((double) delay.queue(), unconfirmed);
        settledAt = now + (cutWithLongQueue ? (long) Math.min(MAX_DRAIN_NANOS, queue / (1 - DRAINING_SHARE)) : 0);
    }

    private void undoCuts() {
        rate = Math.max(rate, rateBeforeCuts);
        rateAtCut = 0;
        intervalsSinceCut = HEAD_START;
        delayCuts = 0;
        lossCuts = 0;
    }
}
