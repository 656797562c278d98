package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.net.fragment.Fragments;

/**
 * Decides which of one seat's deltas are chained to the one before. Those take a fraction of the bytes, but when one is
 * lost, the client can use none of the later ones until the server has heard of that, a round trip later.
 *
 * <p>So deltas are chained only while they are large, and not on a path that keeps breaking the chain, unless they
 * would not fit that path otherwise.
 */
final class ChainPolicy {
    /**
     * A chain ends after this many deltas in a row with at most an eighth of the size that starts one. Those may be
     * small only because motion is steady, so the wait is longer by as much as the last unchained delta was too large.
     */
    private static final int SMALL_DELTAS = 60;

    private static final int MOST_WAITS = 30;
    private static final int SMALL_DIVISOR = 8;

    /** A client sends four receipts in this time. Without any, the path is probably down, and the chain broken. */
    private static final long SILENCE_NANOS = 200_000_000;

    /** A break this soon after the last, or after a pause, starts a pause. */
    private static final long SOON_NANOS = 3_000_000_000L;

    private static final long PAUSE_NANOS = 20_000_000_000L;

    private boolean isLarge;
    private int smallDeltas;
    private long lastUnchained;
    // The size of the last delta of each kind.
    private int chainedSize;
    private int unchainedSize;
    private boolean isBroken;
    private boolean hasEverBroken;
    // The end of the pause, or the time of the last break if that started none.
    private long resumesAt;
    private long lastReceipt;

    /** Whether to chain the next delta, which may have that many bytes. */
    boolean chainsNext(int budget, long now) {
        boolean isNeeded = unchainedSize > budget / 2 && chainedSize < unchainedSize / 3 * 2;
        boolean isPaused = hasEverBroken && now - resumesAt < 0 && !isNeeded;
        return isLarge && !isBroken && !isPaused && now - lastReceipt < SILENCE_NANOS;
    }

    /** Notes a delta of changes that has been written. */
    void wrote(long number, boolean chained, int size, int budget) {
        int large = Math.min(Fragments.SIZE, budget / 2);
        if (chained) {
            chainedSize = size;
            smallDeltas = size > large / SMALL_DIVISOR ? 0 : smallDeltas + 1;
            isLarge = smallDeltas < SMALL_DELTAS * Math.min(MOST_WAITS, 1 + unchainedSize / (1 + large));
        } else {
            restart(number);
            unchainedSize = size;
            isLarge = size > large;
        }
    }

    /** Notes a delta that needs no earlier one that is still on its way. */
    void restart(long number) {
        lastUnchained = number;
        isBroken = false;
        smallDeltas = 0;
    }

    /**
     * Takes a receipt, and returns whether the present chain is broken.
     *
     * @param waiting the newest delta that the client holds and cannot apply, or 0
     */
    boolean receipt(long waiting, long now) {
        lastReceipt = now;
        if (waiting > lastUnchained && !isBroken) {
            isBroken = true;
            resumesAt = now + (hasEverBroken && now - resumesAt < SOON_NANOS ? PAUSE_NANOS : 0);
            hasEverBroken = true;
        }
        return isBroken;
    }
}
