package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.Fragments;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import org.jspecify.annotations.Nullable;

/**
 * Sends deltas as datagrams. A lost one is made up for by the next, which repeats it. That fails for large ones, which
 * would seldom arrive whole, so one at a time is also kept as a {@link Transfer} and repaired.
 */
final class DeltaDownlink implements Downlink {
    /** A delta of more fragments is not repeated in later ones: they wait for it. */
    private static final int MAX_REPEATED_FRAGMENTS = 64;

    /** A larger last delta is left out, since it could keep the goodbye from arriving in time. */
    private static final int MAX_LAST_BYTES = 1 << 20;

    private static final int KEPT_CAPACITY = 128 << 10;

    private final RemoteSubscriber tap;
    private ByteWriter scratch = new ByteWriter();
    private @Nullable Transfer transfer;
    private boolean waiting;
    private long last;

    DeltaDownlink(RemoteSubscriber tap, long lastDelta) {
        this.tap = tap;
        last = lastDelta;
    }

    @Override
    public void startOver(ReliableChannel reliableChannel) {
        tap.restart(true);
    }

    @Override
    public void connected() {
        tap.restart(false);
    }

    @Override
    public void collect(ReliableChannel reliableChannel) {
        String failure = tap.failure();
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
        if (!tap.messages().isEmpty()) {
            scratch.clear();
            scratch.varint(last + 1);
            scratch.sized(tap.messages());
            reliableChannel.add(RecordKind.SENT, scratch);
            tap.messages().clear();
        }
    }

    @Override
    public void send(Connection line, boolean updateDue, long now) {
        if (tap.isWholeDue()) {
            transfer = null;
            waiting = false;
        } else if (transfer != null) {
            transfer.send(line, now);
        }
        if ((updateDue || tap.isWholeDue()) && !waiting && line.linkStatistics().isClear(now)) {
            try {
                sendNew(line, now);
            } catch (OutOfMemoryError full) {
                throw Heap.noRoomFor("what this player sees", full);
            }
        }
    }

    private void sendNew(Connection line, long now) {
        boolean whole = tap.isWholeDue();
        scratch.clear();
        tap.write(scratch, ++last);
        if (scratch.size() > Fragments.MAX_STATE_BYTES) {
            throw new IllegalStateException("What this player sees takes more than " + (Fragments.MAX_STATE_BYTES >> 20)
                    + " MiB. Hide some with scopes or VisibleTo.");
        }
        int count = Fragments.count(scratch.size());
        waiting = whole || count > MAX_REPEATED_FRAGMENTS;
        if (transfer == null && (whole || count > 1)) {
            transfer = new Transfer(last, scratch.toArray());
            transfer.send(line, now);
        } else {
            for (int index = 0; index < count && !waiting; index++) {
                Transfer.post(line, last, false, scratch.array(), scratch.size(), index);
            }
        }
        if (scratch.array().length > KEPT_CAPACITY) {
            scratch = new ByteWriter();
        }
    }

    @Override
    public void conclude(ReliableChannel reliableChannel) {
        if (waiting) {
            tap.restart(false);
        }
        if (writeLast(reliableChannel)) {
            reliableChannel.add(RecordKind.STATE, scratch);
        }
    }

    private boolean writeLast(ReliableChannel reliableChannel) {
        try {
            collect(reliableChannel);
            scratch.clear();
            scratch.varint(++last);
            tap.write(scratch, last);
            return scratch.size() <= MAX_LAST_BYTES;
        } catch (IllegalStateException unavailable) {
            return false;
        }
    }

    @Override
    public void receipt(ByteReader rest, LinkStatistics linkStatistics) {
        long newest = rest.varint();
        long partial = rest.varint();
        ByteReader.require(newest >= 0 && newest <= last, "A receipt confirms more than was sent.");
        int firstMissing = rest.upTo(Fragments.MAX_COUNT);
        byte[] bits = rest.bytes(rest.remaining());
        tap.confirm(newest);
        if (transfer != null && newest >= transfer.number) {
            transfer = null;
            waiting = false;
        } else if (transfer != null) {
            if (partial == transfer.number) {
                transfer.confirm(firstMissing, bits);
            }
            transfer.repair(linkStatistics);
        }
    }

    @Override
    public long lastDelta() {
        return last;
    }
}
