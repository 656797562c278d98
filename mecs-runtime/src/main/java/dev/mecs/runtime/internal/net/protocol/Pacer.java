package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.net.congestion.CongestionControl;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.fragment.Parity;

/**
 * Spreads what a server sends to one client over time, at the lower of its cap and the path's rate. Bytes include the
 * headers of QUIC, UDP and IP.
 */
public final class Pacer {
    /** The lowest cap. */
    public static final int MIN_BYTES_PER_SECOND = CongestionControl.MIN_RATE;

    /** What QUIC, UDP and IPv4 add to a packet. */
    static final int PACKET_OVERHEAD = 64;

    private static final double NANOS = 1e9;

    /** How much may go at once: little on a path that is full, and more under a cap, where it makes no queue. */
    private static final double PATH_BURST_SECONDS = 0.025;

    private static final double CAP_BURST_SECONDS = 0.1;

    /** Records may overdraw by this much, so that they do not wait for the fragment before them to be paid off. */
    private static final int OVERDRAFT = 2 * TransportChannel.MAX_DATAGRAM;

    /** The share of the rate that the budget gives out. The rest absorbs deltas that turn out a little larger. */
    private static final double BUDGETED = 0.95;

    /** Records go first, but a fragment may go this often even if they take all. A view needs both. */
    private static final long MAX_STARVED_NANOS = 250_000_000;

    private static final int FRAGMENT_OVERHEAD = PACKET_OVERHEAD + 12;

    private final CongestionControl congestion;
    private double cap = CongestionControl.UNLIMITED;
    private double credit = CongestionControl.UNLIMITED;
    // What all but fragments took in about the last second.
    private double otherBytes;
    private long lastTurn;
    private long lastFragment;
    private boolean started;

    Pacer(CongestionControl congestion, long now) {
        this.congestion = congestion;
        lastTurn = now;
        lastFragment = now;
    }

    /** Adds the credit for the time since the last turn. Without any turns, as in a client, nothing is held back. */
    public void beginTurn(int bytesPerSecond, long now) {
        started = true;
        cap = bytesPerSecond;
        double seconds = Math.min(CAP_BURST_SECONDS, (double) (now - lastTurn) / NANOS);
        lastTurn = now;
        otherBytes *= 1 - seconds;
        double path = congestion.pacingRate(now);
        double most = Math.min(cap * CAP_BURST_SECONDS, path * Math.max(PATH_BURST_SECONDS, seconds));
        credit = Math.min(most, credit + Math.min(cap, path) * seconds);
    }

    boolean isStarted() {
        return started;
    }

    double rate() {
        return Math.min(cap, congestion.rate());
    }

    void spend(int bytes, boolean onFragment) {
        credit -= bytes;
        if (onFragment) {
            lastFragment = lastTurn;
        } else {
            otherBytes += bytes;
        }
    }

    boolean hasCredit() {
        return credit > 0 || lastTurn - lastFragment >= MAX_STARVED_NANOS;
    }

    /** How many bytes of records may go now. */
    int streamCredit() {
        return (int) Math.max(0, credit + OVERDRAFT);
    }

    /** The bytes that each delta may have if one is to go that often, or {@link Integer#MAX_VALUE} for any. */
    public int deltaBudget(long intervalNanos) {
        if (rate() >= CongestionControl.UNLIMITED) {
            return Integer.MAX_VALUE;
        }
        double bytes = Math.max(0, BUDGETED * rate() - otherBytes) * (double) intervalNanos / NANOS;
        int count = (int) (1 + bytes / (Fragments.SIZE + FRAGMENT_OVERHEAD));
        // Deltas that come near their budget are chained.
        int parity = Parity.needed(count, congestion.loss(), true);
        double data = parity == Parity.IMPOSSIBLE ? 1 - congestion.loss() : (double) count / (count + parity);
        return (int) Math.max(0, bytes * data - Math.ceil(count * data) * FRAGMENT_OVERHEAD);
    }
}
