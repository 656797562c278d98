package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.congestion.CongestionControl;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Speaks the protocol on one {@link TransportChannel}: records on its stream, numbered datagrams, the receipts that
 * acknowledge both, copies of the stream's last bytes, and the goodbye.
 *
 * <p>One thread at a time uses it. Malformed input closes only this connection, and the other end is told why.
 */
public final class Connection {
    /** How long the other end has to read a goodbye. */
    public static final long LINGER_NANOS = 2_000_000_000;

    private static final int RECEIPT = 0;
    private static final int FRAGMENT = 1;
    private static final int COPY = 2;
    private static final int PING = 3;

    /** A room that has sent nothing for this long is busy, since it sends receipts twice as often. */
    private static final long BUSY_NANOS = 200_000_000;

    private static final long PING_NANOS = 40_000_000;

    /** Input is little, and what a player feels, so a client repeats it even before it has seen any loss. */
    private static final int EXTRA_INPUT_COPIES = 2;

    private static final int MAX_COPY_BYTES = 4 * Fragments.SIZE;

    /** A round of copies takes at most this long at the pacer's rate, which leaves most of a turn to deltas. */
    private static final double MAX_COPY_SECONDS = 0.004;

    private static final int MAX_UNSENT = 256 << 10;
    private static final int KEPT_CAPACITY = 64 << 10;

    /** Handles what arrives. It closes the connection by throwing {@link IllegalArgumentException}. */
    public interface Reader {
        /** The most bytes that the next record may have. */
        int maxRecord();

        /** Returns false to leave all records but a goodbye unread, and so unconfirmed. */
        default boolean isReady() {
            return true;
        }

        /** Returns false to leave the records after this one for a later poll. */
        boolean record(RecordKind kind, ByteReader payload);

        /** Called before each datagram is read. */
        default void datagramArrived() {}

        /** Gets what follows the common part of a receipt. */
        default void receipt(ByteReader rest) {
            rest.requireEnd();
        }

        default void fragment(ByteReader fragment, long arrived) {
            throw new IllegalArgumentException("A fragment of a delta is out of place.");
        }
    }

    private final TransportChannel channel;
    private final Scheduler scheduler;
    private final LinkStatistics statistics;
    private final Pacer pacer;
    private final StreamCopies copies;
    private final ByteWriter out = new ByteWriter();
    private ByteWriter partial = new ByteWriter();
    private @Nullable ReliableChannel reliable;
    private volatile @Nullable CloseReason closeReason;
    private long lastHeard;
    private volatile long lastReceipt;
    private long lastPing;
    private long answers;
    // Whether the last receipt confirmed something new.
    private boolean isHeard = true;
    private boolean unflushed;
    private boolean mayBeInRecord;

    public Connection(TransportChannel channel, Scheduler scheduler, TrafficCounters traffic) {
        this.channel = channel;
        this.scheduler = scheduler;
        CongestionControl congestion = new CongestionControl(scheduler.now());
        statistics = new LinkStatistics(traffic, congestion);
        pacer = new Pacer(congestion, scheduler.now());
        copies = new StreamCopies(scheduler.now());
    }

    public TransportChannel channel() {
        return channel;
    }

    public LinkStatistics statistics() {
        return statistics;
    }

    public Pacer pacer() {
        return pacer;
    }

    /** Why the connection has closed, or null while it is open. */
    public @Nullable CloseReason closeReason() {
        return closeReason;
    }

    /** Ends the handshake. Datagrams that overtook it are waiting in the receive buffer. */
    public void establish(ReliableChannel resumed) {
        reliable = resumed;
        lastHeard = scheduler.now();
        lastReceipt = lastHeard;
    }

    /** Passes all that has arrived to the reader. */
    public void poll(Reader reader) {
        if (closeReason != null) {
            return;
        }
        // This is checked before the records are read, so that none which arrived before the close is missed.
        CloseReason lost = channel.receiveBuffer().ended().getNow(null);
        try {
            readRecords(reader);
            while (closeReason == null && reliable != null) {
                ReceiveBuffer.Datagram next = channel.receiveBuffer().takeDatagram();
                if (next == null) break;
                readDatagram(next, reliable, reader);
            }
        } catch (IllegalArgumentException refusal) {
            close(CloseReason.fault(String.valueOf(refusal.getMessage())));
        }
        if (closeReason == null) {
            closeReason = lost;
        }
    }

    private void readRecords(Reader reader) {
        int before = partial.size();
        channel.receiveBuffer().takeStream(partial);
        if (partial.size() > before) noteArrival();
        byte[] bytes = partial.array();
        int at = 0;
        boolean more = true;
        while (more && closeReason == null && partial.size() - at >= RecordKind.HEADER_SIZE) {
            int length = LittleEndian.getInt(bytes, at);
            if (length < 0 || length > reader.maxRecord()) {
                throw new IllegalArgumentException(
                        "A record claims " + length + " bytes, but may have " + reader.maxRecord() + ".");
            }
            RecordKind kind = RecordKind.of(bytes[at + Integer.BYTES]);
            int start = at + RecordKind.HEADER_SIZE;
            if (length > partial.size() - start) break;
            if (kind.isCounted() && !reader.isReady()) {
                ByteReader.require(partial.size() <= ReceiveBuffer.MAX_STREAM_BYTES, "Too much input is waiting.");
                break;
            }
            at = start + length;
            more = readRecord(kind, new ByteReader(bytes, start, at), reader);
        }
        if (at > 0) {
            int rest = partial.size() - at;
            partial = bytes.length > KEPT_CAPACITY ? new ByteWriter() : partial;
            partial.clear();
            partial.append(bytes, at, rest);
        }
    }

    private boolean readRecord(RecordKind kind, ByteReader payload, Reader reader) {
        if (kind == RecordKind.BYE) {
            abandon(new CloseReason(
                    payload.flag() ? CloseReason.Kind.LOST : CloseReason.Kind.FINAL,
                    ProtocolText.sanitize(payload.text())));
            return false;
        }
        ByteReader.require(kind.isCounted() == (reliable != null), "A record is out of place.");
        if (reliable != null) {
            reliable.countReceived(RecordKind.HEADER_SIZE + payload.remaining());
        }
        boolean more = reader.record(kind, payload);
        payload.requireEnd();
        return more;
    }

    private void readDatagram(ReceiveBuffer.Datagram datagram, ReliableChannel resumed, Reader reader) {
        reader.datagramArrived();
        ByteReader.require(datagram.bytes().length <= TransportChannel.MAX_DATAGRAM, "A datagram is too large.");
        ByteReader in = new ByteReader(datagram.bytes(), 0, datagram.bytes().length);
        int kind = in.upTo(PING);
        if (kind == PING) answers++;
        if (kind == PING || !statistics.arrived(in.varint(), datagram.arrived())) {
            return;
        }
        lastHeard = datagram.arrived();
        noteArrival();
        if (kind == FRAGMENT) {
            reader.fragment(in, datagram.arrived());
        } else if (kind == COPY) {
            if (channel.receiveBuffer().merge(in.varint(), in.bytes(in.remaining()))) readRecords(reader);
        } else {
            long confirmed = statistics.confirmed();
            statistics.readReceipt(in, datagram.arrived());
            isHeard = statistics.confirmed() > confirmed;
            if (isHeard) answers++;
            resumed.confirm(in.varint());
            reader.receipt(in);
        }
    }

    /**
     * A count that rises while the other end is heard, and hears this one. On a narrow path receipts may wait behind
     * much else, so all that arrives counts until a receipt confirms nothing new.
     */
    public long answers() {
        return answers;
    }

    /** Sends a datagram that only shows that the path works. It does not put off the other end's timeout. */
    public void ping() {
        channel.writeDatagram(new byte[] {PING});
        channel.flush();
    }

    /** Has the transport's thread answer arrivals while the room is busy, so that the client does not reconnect. */
    public void pingWhileBusy() {
        lastPing = scheduler.now();
        channel.receiveBuffer().onArrival(() -> {
            long now = scheduler.now();
            if (closeReason == null && now - lastReceipt > BUSY_NANOS && now - lastPing > PING_NANOS) {
                lastPing = now;
                ping();
            }
        });
    }

    /** Abandons the connection if nothing has arrived for that long. */
    public void checkTimeout(long timeoutNanos) {
        if (closeReason == null && scheduler.now() - lastHeard > timeoutNanos) {
            abandon(CloseReason.lost("Nothing arrived for " + ProtocolText.seconds(timeoutNanos) + "."));
        }
    }

    /** Sends a record of the handshake. */
    public synchronized void send(RecordKind kind, ByteWriter payload) {
        ByteWriter record = new ByteWriter();
        kind.write(record, payload);
        writeStream(record.toArray(), 0);
    }

    private void writeStream(byte[] bytes, int rounds) {
        int limit = pacer.isStarted() ? (int) (pacer.rate() * MAX_COPY_SECONDS) : Fragments.SIZE;
        copies.wrote(bytes, rounds, Math.min(MAX_COPY_BYTES, limit));
        count(Fragments.count(bytes.length) * Pacer.PACKET_OVERHEAD, false);
        statistics.wroteStream(bytes.length);
        pacer.spend(bytes.length, false);
        channel.write(bytes);
        unflushed = true;
    }

    private void noteArrival() {
        if (isHeard) answers++;
        // QUIC answers each packet with one of its own, which takes room on the path too.
        count(Pacer.PACKET_OVERHEAD, false);
    }

    private void count(int bytes, boolean isDatagram) {
        statistics.wrote(bytes, isDatagram);
        pacer.spend(bytes, isDatagram && out.array()[0] == FRAGMENT);
    }

    /** Whether a fragment would leave at once, and not wait here or on the path. */
    public boolean canSendFragment(long now) {
        return pacer.hasCredit() && statistics.canSend(now);
    }

    /** Starts a fragment, which the caller fills and then sends with {@link #writeDatagram}. */
    public ByteWriter beginFragment() {
        return begin(FRAGMENT, scheduler.now());
    }

    /** The first is due at once, so that a round trip is measured before a snapshot makes a queue. */
    public boolean isReceiptDue(long intervalNanos) {
        return statistics.sent() == 0 || scheduler.now() - lastReceipt >= intervalNanos;
    }

    /** Starts a receipt. The caller may append to it, and then sends it with {@link #writeDatagram}. */
    public ByteWriter beginReceipt() {
        lastReceipt = scheduler.now();
        statistics.writeReceipt(
                begin(RECEIPT, lastReceipt), channel.receiveBuffer().streamPosition(), lastReceipt);
        out.varint(Objects.requireNonNull(reliable).received());
        return out;
    }

    private ByteWriter begin(int kind, long now) {
        out.clear();
        out.varint(kind);
        out.varint(statistics.nextNumber(now));
        return out;
    }

    public void writeDatagram() {
        count(out.size() + Pacer.PACKET_OVERHEAD, true);
        channel.writeDatagram(out.toArray());
        unflushed = true;
    }

    /** Sends the written datagrams, and as much of the reliable channel as the other end is taking. */
    public synchronized void flush() {
        writeRecords();
        if (unflushed) {
            unflushed = false;
            channel.flush();
        }
    }

    /** Writes as much of the reliable channel as may go now, and the copies that are due. */
    public synchronized void writeRecords() {
        if (closeReason != null || reliable == null) {
            return;
        }
        int most = pacer.isStarted() ? Math.min(pacer.streamCredit(), statistics.windowLeft()) : MAX_UNSENT;
        if (reliable.hasUnsent() && channel.unsent() < MAX_UNSENT && most > 0) {
            int rounds = StreamCopies.roundsFor(statistics.sendLoss()) + (pacer.isStarted() ? 0 : EXTRA_INPUT_COPIES);
            writeStream(reliable.takeUnsent(Math.min(most, MAX_UNSENT)), rounds);
            mayBeInRecord = reliable.hasUnsent();
        }
        if (copies.isDue(scheduler.now())) {
            writeCopies(scheduler.now());
        }
    }

    private void writeCopies(long now) {
        ByteWriter bytes = copies.takeRound(now);
        for (int from = 0; from < bytes.size(); from += Fragments.SIZE) {
            begin(COPY, now).varint(statistics.streamLength() - bytes.size() + from);
            out.append(bytes, from, Math.min(bytes.size(), from + Fragments.SIZE));
            writeDatagram();
        }
    }

    /** In how many nanoseconds {@link #flush} will have copies to send, or 0 if there are no more. */
    public long nextCopyIn() {
        return copies.isEmpty() ? 0 : StreamCopies.SPACING_NANOS;
    }

    /**
     * Says goodbye after the last records, and closes the transport channel when the other end has had time to read
     * that.
     */
    public synchronized void close(CloseReason why) {
        if (closeReason != null) {
            return;
        }
        closeReason = why;
        channel.receiveBuffer().discardArrivals();
        if (reliable != null && (why.kind() != CloseReason.Kind.FAULT || !reliable.isBetweenRecords())) {
            writeStream(reliable.takeUnsent(Integer.MAX_VALUE), 0);
        }
        sayGoodbye(why);
    }

    /**
     * Like {@link #close}, for a thread other than the one that uses this connection. It does not touch the reliable
     * channel.
     */
    public synchronized void interrupt(CloseReason why) {
        if (mayBeInRecord) {
            abandon(why);
        } else if (closeReason == null) {
            closeReason = why;
            channel.receiveBuffer().discardArrivals();
            sayGoodbye(why);
        }
    }

    private void sayGoodbye(CloseReason why) {
        ByteWriter bye = new ByteWriter();
        bye.flag(why.mayReturn());
        bye.text(ProtocolText.sanitize(why.reason()));
        send(RecordKind.BYE, bye);
        flush();
        scheduler.schedule(channel::close, LINGER_NANOS);
    }

    /** Closes the transport channel at once, without a goodbye. */
    public void abandon(CloseReason why) {
        if (closeReason == null) {
            closeReason = why;
        }
        channel.receiveBuffer().discardArrivals();
        channel.close();
    }
}
