package dev.mecs.runtime.internal.net.congestion;

/**
 * Tells the loss of a full bottleneck from random loss, one batch of datagrams at a time.
 *
 * <p>Where there is a standing queue, or loss has lately meant congestion, any loss beyond the usual does. Otherwise it
 * must be heavy and last, as it does at a bottleneck with hardly any buffer.
 */
final class LossSignal {
    static final double HEAVY_LOSS = 0.15;

    private static final int BATCH_DATAGRAMS = 32;
    private static final int SUSPECT_BATCHES = 2;
    private static final int HEAVY_BATCHES = 3;
    private static final int WARY_BATCHES = 100;
    private static final double DEVIATIONS = 2.5;
    private static final double DECAY = 0.95;

    private final Count batch = new Count();
    // The receipt of this batch that reported the most loss.
    private final Count worst = new Count();
    private final Count recent = new Count();
    private final Count sinceCut = new Count();
    private double lossBeforeCut;
    private double lastLoss;
    private double usual;
    // Loss that sending less did not reduce.
    private double tolerated;
    private int suspectBatches;
    private int waryBatches;

    private static final class Count {
        double datagrams;
        double lost;

        void set(double newDatagrams, double newLost) {
            datagrams = newDatagrams;
            lost = newLost;
        }

        void add(double moreDatagrams, double moreLost) {
            set(datagrams + moreDatagrams, lost + moreLost);
        }

        double share() {
            return LossSignal.share(lost, datagrams);
        }
    }

    /** A late datagram counts as lost until it arrives, so the number of the lost may be negative. */
    static double share(double lost, double datagrams) {
        return datagrams <= 0 ? 0 : Math.max(0, Math.min(1, lost / datagrams));
    }

    /** Counts what one receipt reports. */
    void count(long datagrams, long lost) {
        batch.add((double) datagrams, (double) lost);
        if ((double) lost > worst.lost) worst.set((double) datagrams, (double) lost);
    }

    /** The share of recent datagrams that were lost, other than to congestion. */
    double randomLoss() {
        return share(recent.lost + batch.lost, recent.datagrams + batch.datagrams);
    }

    /** Whether enough has been counted to judge. */
    boolean hasBatch() {
        return batch.datagrams >= BATCH_DATAGRAMS;
    }

    /** Judges the batch, and begins the next. */
    boolean showsCongestion(boolean hasQueue, boolean hasLongQueue) {
        boolean isWary = waryBatches > 0;
        // An outage is reported by one receipt, but a bottleneck's loss by all. So the worst receipt is left out.
        boolean isHeavy = share(batch.lost - worst.lost, batch.datagrams - worst.datagrams) > tolerated + HEAVY_LOSS;
        boolean isSuspect = isHeavy || ((hasQueue || isWary) && exceedsUsual(hasQueue));
        suspectBatches = isSuspect ? suspectBatches + 1 : 0;
        int needed = isWary || hasQueue ? SUSPECT_BATCHES : HEAVY_BATCHES;
        boolean congested = suspectBatches >= (isWary && hasLongQueue ? 1 : needed);
        sinceCut.add(batch.datagrams, batch.lost);
        lastLoss = batch.share();
        if (congested) {
            // What led up to it was congestion too.
            if (!isWary && !hasQueue) usual = tolerated;
            waryBatches = WARY_BATCHES;
        } else {
            recent.set(recent.datagrams * DECAY + batch.datagrams, recent.lost * DECAY + batch.lost);
            tolerated = Math.min(tolerated, recent.share());
            usual = isWary || hasQueue ? Math.min(usual, recent.share()) : recent.share();
            waryBatches = Math.max(0, waryBatches - 1);
        }
        discardBatch();
        return congested;
    }

    private boolean exceedsUsual(boolean hasQueue) {
        double expected = batch.datagrams * usual;
        return batch.lost - (hasQueue ? 0 : worst.lost) > expected + DEVIATIONS * Math.sqrt(expected) + 1;
    }

    /** Notes the first of some cuts, so that the loss after them can be compared with the loss that caused them. */
    void firstCut() {
        lossBeforeCut = lastLoss;
        sinceCut.set(0, 0);
    }

    /** Takes the loss since the first cut as random, and says whether the cuts have failed to halve it. */
    boolean endCuts() {
        if (sinceCut.datagrams == 0) {
            return false;
        }
        recent.set(sinceCut.datagrams, sinceCut.lost);
        tolerated = recent.share();
        usual = tolerated;
        suspectBatches = 0;
        boolean wereFutile = tolerated > lossBeforeCut / 2;
        if (wereFutile) waryBatches = 0;
        return wereFutile;
    }

    void discardBatch() {
        batch.set(0, 0);
        worst.set(0, 0);
    }
}
