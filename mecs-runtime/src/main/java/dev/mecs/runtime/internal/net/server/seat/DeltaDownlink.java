package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.input.HeldInput;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.prediction.PredictionFeed;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import org.jspecify.annotations.Nullable;

/**
 * Sends one seat its deltas as datagrams, one {@link DeltaTransfer} at a time. A delta is written only when it can
 * start to leave, so a slow path gets fewer of them, each up to date. One that is lost is covered by the next that is
 * not chained, which repeats its changes.
 */
final class DeltaDownlink implements Downlink {
    private static final int SMOOTHING = 8;

    /** A larger last delta is left out, since it could keep the goodbye from arriving in time. */
    private static final int MAX_LAST_BYTES = 1 << 20;

    private static final int KEPT_CAPACITY = 128 << 10;

    private final HostedSimulation simulation;
    private final RemoteSubscriber subscriber;
    private final ChainPolicy chain = new ChainPolicy();
    private ByteWriter scratch = new ByteWriter();
    private @Nullable DeltaTransfer transfer;
    private boolean updateOwed;
    private long lastUpdateDue;
    // The time between two updates, or -1 before the first and 0 before the second.
    private long interval = -1;
    private long last;

    DeltaDownlink(HostedSimulation simulation, RemoteSubscriber subscriber, long lastDelta) {
        this.simulation = simulation;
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
        if (updateDue) {
            noteUpdateDue(connection, now);
        }
        if (subscriber.isWholeDue() || (transfer != null && transfer.send(connection, now))) {
            transfer = null;
        }
        if ((updateOwed || subscriber.isWholeDue()) && transfer == null && connection.canSendFragment(now)) {
            try {
                DeltaTransfer fresh = writeNew(connection, chain.chainsNext(subscriber.budget(), now));
                transfer = fresh.send(connection, now) ? null : fresh;
            } catch (OutOfMemoryError full) {
                throw Heap.noSpaceFor("what this player sees", full);
            }
        }
    }

    private void noteUpdateDue(Connection connection, long now) {
        updateOwed = true;
        if (interval >= 0) {
            long since = now - lastUpdateDue;
            // A gap in which the seat had no connection must not count for much.
            interval = interval == 0 ? since : interval + (Math.min(since, 2 * interval) - interval) / SMOOTHING;
            subscriber.updateDue(connection.pacer().deltaBudget(interval));
        }
        interval = Math.max(0, interval);
        lastUpdateDue = now;
    }

    private DeltaTransfer writeNew(Connection connection, boolean mayChain) {
        updateOwed = false;
        boolean whole = subscriber.isWholeDue();
        scratch.clear();
        subscriber.write(scratch, ++last, mayChain && !whole);
        if (whole) chain.restart(last);
        else chain.wrote(last, mayChain, scratch.size(), subscriber.budget());
        if (scratch.size() > Fragments.MAX_STATE_BYTES) {
            throw new IllegalStateException("What this player sees takes more than " + (Fragments.MAX_STATE_BYTES >> 20)
                    + " MiB. Hide some with scopes or VisibleTo.");
        }
        DeltaTransfer fresh = new DeltaTransfer(
                last, scratch.toArray(), whole, connection.statistics().sendLoss());
        if (scratch.array().length > KEPT_CAPACITY) {
            scratch = new ByteWriter();
        }
        return fresh;
    }

    @Override
    public void sendHeldBack(Connection connection) {
        if (subscriber.isWholeDue() || subscriber.failure() != null || (transfer != null && transfer.isRepaired)) {
            return;
        }
        DeltaTransfer held = updateOwed ? writeNew(connection, false) : transfer;
        if (held != null && !held.isRepaired) {
            held.sendRest(connection);
            connection.flush();
        }
    }

    @Override
    public void addLastState(ReliableChannel reliable) {
        if (transfer != null && transfer.isRepaired) {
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
            subscriber.write(scratch, last, false);
            return scratch.size() <= MAX_LAST_BYTES;
        } catch (IllegalStateException unavailable) {
            return false;
        }
    }

    @Override
    public void receipt(ByteReader rest, LinkStatistics statistics, long now) {
        long fence = rest.varint();
        long newest = rest.varint();
        long waiting = rest.varint();
        long partial = rest.varint();
        ByteReader.require(
                newest >= 0 && newest <= last && waiting >= 0 && waiting <= last,
                "A receipt confirms more than was sent.");
        int firstMissing = rest.upTo(Fragments.MAX_COUNT);
        byte[] bits = rest.bytes(rest.remaining());
        subscriber.confirm(newest, fence);
        if (chain.receipt(waiting, now)) {
            // The client cannot use the rest of the chain, and the delta that mends it need not wait for a tick.
            updateOwed = true;
            if (transfer != null && transfer.isChained) transfer = null;
        }
        if (transfer != null && newest >= transfer.number) {
            transfer = null;
        } else if (transfer != null && transfer.isRepaired) {
            if (partial == transfer.number) {
                transfer.confirm(firstMissing, bits);
            }
            transfer.repair(statistics);
        }
    }

    @Override
    public PredictionFeed predict(PlayerSlot slot, HeldInput input, byte[] saved) {
        ByteReader.require(slot.player() != 0, "A watcher sent input.");
        return new PredictionFeed(simulation.world(), () -> simulation.lastTick().sent, slot, subscriber, input, saved);
    }

    @Override
    public long lastDelta() {
        return last;
    }
}
