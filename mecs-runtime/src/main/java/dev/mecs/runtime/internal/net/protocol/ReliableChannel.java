package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Delivers one seat's records exactly once and in order, across reconnections. Records are kept until the other end
 * confirms them. Both ends count their bytes, so each can resume exactly where the other had got to.
 */
public final class ReliableChannel {
    private static final int KEPT_CAPACITY = 64 << 10;

    private ByteWriter kept = new ByteWriter();
    private int keptFrom;
    // Positions in all that was ever added: confirmed <= sent <= confirmed + backlog.
    private long confirmed;
    private long sent;
    private long received;
    private boolean loaded;

    /** A record that the other end has not confirmed, and its position among all bytes that were ever added. */
    public record Unconfirmed(long position, RecordKind kind, ByteWriter payload) {
        public ByteReader reader() {
            return new ByteReader(payload.array(), 0, payload.size());
        }
    }

    public void add(RecordKind kind, ByteWriter payload) {
        kind.write(kept, payload);
    }

    /** The bytes that the other end has not confirmed. */
    public int backlog() {
        return kept.size() - keptFrom;
    }

    /** The bytes of the records that this end has taken. */
    public long received() {
        return received;
    }

    void countReceived(int bytes) {
        received += bytes;
    }

    /**
     * Resumes on a new connection, whose other end has received that many bytes.
     *
     * @return false if this end has no such position, as when a server has come back from an old save. What the other
     *     end may lack is then sent under its numbering
     */
    public boolean resume(long taken) {
        loaded = false;
        boolean known = taken >= confirmed && taken <= sent;
        if (taken > confirmed) {
            drop(Math.min(taken, sent));
        }
        confirmed = taken;
        sent = taken;
        return known;
    }

    /** Copies of the records that the other end lacks if it has taken that many bytes. */
    public List<Unconfirmed> recordsAfter(long taken) {
        List<Unconfirmed> records = new ArrayList<>();
        ByteReader in = new ByteReader(kept.array(), keptFrom, kept.size());
        while (in.remaining() > 0) {
            long position = confirmed + backlog() - in.remaining();
            int length = (int) in.fixed(Integer.BYTES);
            RecordKind kind = RecordKind.of((int) in.fixed(1));
            ByteReader.require(length >= 0 && length <= in.remaining(), "A receipt has confirmed a part of a record.");
            ByteWriter payload = new ByteWriter();
            payload.append(in.array(), in.take(length), length);
            if (position >= taken) records.add(new Unconfirmed(position, kind, payload));
        }
        return records;
    }

    /** Gives up all that is unconfirmed. Later records keep the positions that they would have had. */
    public void skipBacklog() {
        sent = confirmed + backlog();
        drop(sent);
    }

    /** Empties the channel and counts from 0 again, for a new session of the same client. */
    public void restart() {
        skipBacklog();
        confirmed = 0;
        sent = 0;
        received = 0;
        loaded = false;
    }

    void confirm(long taken) {
        ByteReader.require(taken <= sent, "A receipt confirms more than was sent.");
        if (taken > confirmed) {
            drop(taken);
        }
    }

    private void drop(long upTo) {
        keptFrom += (int) (upTo - confirmed);
        confirmed = upTo;
        if (keptFrom >= backlog()) {
            ByteWriter rest = kept.array().length > KEPT_CAPACITY ? new ByteWriter() : kept;
            byte[] bytes = kept.array();
            int length = backlog();
            rest.clear();
            rest.append(bytes, keptFrom, length);
            kept = rest;
            keptFrom = 0;
        }
    }

    boolean hasUnsent() {
        return sent < confirmed + backlog();
    }

    /** Whether what has been sent ends with a record. */
    boolean isBetweenRecords() {
        int at = keptFrom;
        int end = keptFrom + (int) (sent - confirmed);
        while (at >= 0 && at < end && at + RecordKind.HEADER_SIZE <= kept.size()) {
            at += RecordKind.HEADER_SIZE + Math.max(0, LittleEndian.getInt(kept.array(), at));
        }
        return at == end;
    }

    byte[] takeUnsent(int most) {
        int from = keptFrom + (int) (sent - confirmed);
        byte[] bytes = Arrays.copyOfRange(kept.array(), from, from + Math.min(most, kept.size() - from));
        sent += bytes.length;
        return bytes;
    }

    public void writeTo(ByteWriter out) {
        out.varint(received);
        out.varint(confirmed);
        out.varint(backlog());
        out.append(kept, keptFrom, kept.size());
    }

    /**
     * How many bytes at the end of the backlog were added since this was loaded from a save, while the other end has
     * not been back. Whatever it has received at those positions came from the run that crashed, and is other data.
     */
    public int neverSent() {
        return loaded ? (int) (confirmed + backlog() - sent) : 0;
    }

    /** Puts back what {@link #neverSent()} gave when this was saved. */
    public void neverSent(int bytes) {
        sent -= bytes;
    }

    public static ReliableChannel read(ByteReader in) {
        ReliableChannel reliable = new ReliableChannel();
        reliable.loaded = true;
        reliable.received = in.varint();
        reliable.confirmed = in.varint();
        int length = in.count();
        reliable.sent = reliable.confirmed + length;
        reliable.kept.append(in.array(), in.take(length), length);
        return reliable;
    }
}
