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
 * Sends one seat its deltas as datagrams. A lost delta is covered by the next, which repeats its changes. That fails
 * for large ones, which would seldom arrive whole, so one at a time is also kept as a {@link DeltaTransfer} whose lost
 * fragments are sent again.
 */
final class DeltaDownlink implements Downlink {
    /** A delta of more fragments is not repeated in later ones: they wait for it. */
    private static final int MAX_REPEATED_FRAGMENTS = 64;

    /** A larger last delta is left out, since it could keep the goodbye from arriving in time. */
    private static final int MAX_LAST_BYTES = 1 << 20;

    private static final int KEPT_CAPACITY = 128 << 10;

    private final RemoteSubscriber subscriber;
    private ByteWriter scratch = new ByteWriter();
    private @Nullable DeltaTransfer transfer;
    private boolean waiting;
    private long last;

    DeltaDownlink(RemoteSubscriber subscriber, long lastDelta) {
        this.subscriber = subscriber;
        last = lastDelta;
    }

    @Override
    public void resync(ReliableChannel reliable) {
        subscriber.restart(true);
    }

    @Override
    public void connected() {
        subscriber.restart(false);
    }

    @Override
    public void collect(ReliableChannel reliable) {
        String failure = subscriber.failure();
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
        if (!subscriber.messages().isEmpty()) {
            scratch.clear();
            scratch.varint(last + 1);
            scratch.sized(subscriber.messages());
            reliable.add(RecordKind.SENT, scratch);
            subscriber.messages().clear();
        }
    }

    @Override
    public void send(Connection connection, boolean updateDue, long now) {
        if (subscriber.isWholeDue()) {
            transfer = null;
            waiting = false;
        } else if (transfer != null) {
            transfer.send(connection, now);
        }
        if ((updateDue || subscriber.isWholeDue())
                && !waiting
                && connection.statistics().canSend(now)) {
            try {
                sendNew(connection, now);
            } catch (OutOfMemoryError full) {
                throw Heap.noSpaceFor("what this player sees", full);
            }
        }
    }

    private void sendNew(Connection connection, long now) {
        boolean whole = subscriber.isWholeDue();
        scratch.clear();
        subscriber.write(scratch, ++last);
        if (scratch.size() > Fragments.MAX_STATE_BYTES) {
            throw new IllegalStateException("What this player sees takes more than " + (Fragments.MAX_STATE_BYTES >> 20)
                    + " MiB. Hide some with scopes or VisibleTo.");
        }
        int count = Fragments.count(scratch.size());
        waiting = whole || count > MAX_REPEATED_FRAGMENTS;
        if (transfer == null && (whole || count > 1)) {
            transfer = new DeltaTransfer(last, scratch.toArray());
            transfer.send(connection, now);
        } else {
            for (int index = 0; index < count && !waiting; index++) {
                DeltaTransfer.sendFragment(connection, last, false, scratch.array(), scratch.size(), index);
            }
        }
        if (scratch.array().length > KEPT_CAPACITY) {
            scratch = new ByteWriter();
        }
    }

    @Override
    public void addLastState(ReliableChannel reliable) {
        if (waiting) {
            subscriber.restart(false);
        }
        if (writeLast(reliable)) {
            reliable.add(RecordKind.STATE, scratch);
        }
    }

    private boolean writeLast(ReliableChannel reliable) {
        try {
            collect(reliable);
            scratch.clear();
            scratch.varint(++last);
            subscriber.write(scratch, last);
            return scratch.size() <= MAX_LAST_BYTES;
        } catch (IllegalStateException unavailable) {
            return false;
        }
    }

    @Override
    public void receipt(ByteReader rest, LinkStatistics statistics) {
        long newest = rest.varint();
        long partial = rest.varint();
        ByteReader.require(newest >= 0 && newest <= last, "A receipt confirms more than was sent.");
        int firstMissing = rest.upTo(Fragments.MAX_COUNT);
        byte[] bits = rest.bytes(rest.remaining());
        subscriber.confirm(newest);
        if (transfer != null && newest >= transfer.number) {
            transfer = null;
            waiting = false;
        } else if (transfer != null) {
            if (partial == transfer.number) {
                transfer.confirm(firstMissing, bits);
            }
            transfer.repair(statistics);
        }
    }

    @Override
    public long lastDelta() {
        return last;
    }
}
