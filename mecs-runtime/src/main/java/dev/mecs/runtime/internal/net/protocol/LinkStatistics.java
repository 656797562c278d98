package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.congestion.CongestionControl;
import dev.mecs.runtime.spi.BitArray;

/** Numbers a connection's datagrams, measures the path from the other end's receipts, and limits what is in flight. */
public final class LinkStatistics {
    /** The most datagrams that may be on their way, receipts aside. */
    private static final int WINDOW = 256;

    /** The bytes that may be on their way at first. Each that arrives without queueing allows one more. */
    private static final int FIRST_WINDOW_BYTES = 40 << 10;

    private static final int MAX_WINDOW_BYTES = 512 << 10;
    private static final int REMEMBERED = 2 * WINDOW;
    private static final long QUEUEING_NANOS = 250_000_000;
    private static final long SHORT_QUEUE_NANOS = 50_000_000;
    private static final int NANOS_PER_MICRO = 1000;
    private static final int SMOOTHING = 8;

    private final long[] sentAt = new long[REMEMBERED];
    private final long[] bytesUpTo = new long[REMEMBERED];
    private final BitArray recent = new BitArray(WINDOW);
    private final TrafficCounters traffic;
    private final CongestionControl congestion;
    private long window = FIRST_WINDOW_BYTES;
    private long streamLength;
    private long confirmedStream;
    private long bytes;
    private long confirmedBytes;
    private long lostAtConfirmed;
    private boolean queueing;
    private long sent;
    private long confirmed;
    private long reportedLost;
    private long roundTrip;
    private long bestRoundTrip;
    private long highest;
    private long highestArrived;
    private long distinct;

    LinkStatistics(TrafficCounters traffic, CongestionControl congestion) {
        this.congestion = congestion;
        this.traffic = traffic;
    }

    /** Numbers start at 1. */
    long nextNumber(long now) {
        sentAt[(int) (++sent % REMEMBERED)] = now;
        return sent;
    }

    /** Counts the bytes of a datagram that has just been numbered, or of headers and acknowledgements. */
    void wrote(int size, boolean isDatagram) {
        bytes += size;
        if (isDatagram) bytesUpTo[(int) (sent % REMEMBERED)] = bytes;
    }

    void wroteStream(int size) {
        streamLength += size;
    }

    long streamLength() {
        return streamLength;
    }

    /** Notes how far the other end has the stream. What QUIC loses and resends shows only in this. */
    private long confirmStream(long position) {
        long newly = Math.max(0, Math.min(position, streamLength) - confirmedStream);
        confirmedStream += newly;
        return newly;
    }

    /** How many more bytes may be on their way. */
    int windowLeft() {
        return (int) Math.max(0, window - inFlight());
    }

    private long inFlight() {
        return bytes - confirmedBytes + streamLength - confirmedStream;
    }

    /** The share of recent datagrams from this end that were lost at random. */
    public double sendLoss() {
        return congestion.loss();
    }

    /** The number of the last datagram sent. */
    public long sent() {
        return sent;
    }

    /** The highest number that the other end has seen. What it lacks below that is lost, or at least late. */
    public long confirmed() {
        return confirmed;
    }

    /** Whether more may be sent. Queues on the path show as delay long before they overflow. */
    boolean canSend(long now) {
        long patience = 2 * bestRoundTrip + QUEUEING_NANOS + congestion.foreignQueue();
        return sent == confirmed
                || (sent - confirmed < WINDOW
                        && windowLeft() > 0
                        && now - sentAt[(int) ((confirmed + 1) % REMEMBERED)] < patience);
    }

    /** The bytes of datagrams and of the stream, with an estimate of their headers. */
    public long bytesSent() {
        return bytes + streamLength;
    }

    /** How many of the {@link #confirmed} datagrams the other end lacks. */
    public long lost() {
        return lostAtConfirmed;
    }

    /** Smoothed, in nanoseconds, or 0 before the first receipt. */
    public long roundTrip() {
        return roundTrip;
    }

    /** The share of the last 256 datagrams from the other end that have not arrived. */
    public double loss() {
        return highest == 0 ? 0 : 1 - (double) recent.count() / (double) Math.min(highest, WINDOW);
    }

    /** Notes an arrival. It returns false for a duplicate, or for a datagram so old that it may be one. */
    boolean arrived(long number, long now) {
        ByteReader.require(number > 0 && number < Long.MAX_VALUE / 2, "A datagram's number is out of range.");
        if (number > highest) {
            for (long skipped = Math.max(highest + 1, number - WINDOW + 1); skipped <= number; skipped++) {
                recent.set((int) (skipped % WINDOW), false);
            }
            highest = number;
            highestArrived = now;
        }
        if (number <= highest - WINDOW || recent.get((int) (number % WINDOW))) {
            return false;
        }
        recent.set((int) (number % WINDOW), true);
        distinct++;
        return true;
    }

    void writeReceipt(ByteWriter out, long streamPosition, long now) {
        out.varint(highest);
        out.varint(highest == 0 ? 0 : Math.max(0, now - highestArrived) / NANOS_PER_MICRO);
        out.varint(highest - distinct);
        out.varint(streamPosition);
    }

    void readReceipt(ByteReader in, long arrived) {
        long seen = in.varint();
        long held = (long) in.upTo(Integer.MAX_VALUE) * NANOS_PER_MICRO;
        long lost = in.varint();
        long arrivedBytes = confirmStream(in.varint());
        congestion.countStream(arrivedBytes);
        ByteReader.require(
                seen >= 0 && seen <= sent && lost >= 0 && lost <= seen, "A receipt confirms more than was sent.");
        if (seen > confirmed && seen > sent - REMEMBERED) {
            long sample = Math.max(1, arrived - sentAt[(int) (seen % REMEMBERED)] - held);
            bestRoundTrip = roundTrip == 0 ? sample : Math.min(bestRoundTrip, sample);
            roundTrip = roundTrip == 0 ? sample : roundTrip + (sample - roundTrip) / SMOOTHING;
            long upToSeen = bytesUpTo[(int) (seen % REMEMBERED)];
            congestion.count(seen - confirmed, lost - lostAtConfirmed, upToSeen - confirmedBytes);
            arrivedBytes += upToSeen - confirmedBytes;
            confirmedBytes = upToSeen;
            congestion.sample(sentAt[(int) (seen % REMEMBERED)], sample, inFlight(), arrived);
            queueing = sample - bestRoundTrip > SHORT_QUEUE_NANOS + bestRoundTrip / 4 + congestion.foreignQueue();
            lostAtConfirmed = lost;
        }
        window = Math.min(MAX_WINDOW_BYTES, window + (queueing ? 0 : arrivedBytes));
        confirmed = Math.max(confirmed, seen);
        if (lost > reportedLost) {
            traffic.datagramsLost.add(lost - reportedLost);
            reportedLost = lost;
        }
    }
}
