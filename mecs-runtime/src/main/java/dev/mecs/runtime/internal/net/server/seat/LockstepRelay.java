package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.StoreSummary;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.DesyncRecorder;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.RecordFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Relays a lockstep room's edits, ticks and restores to its clients, the <i>peers</i>, which repeat them. Unless the
 * host has accepted it, nothing is relayed once an entity is hidden, since every peer has the whole state.
 */
public final class LockstepRelay implements HistoryListener, AutoCloseable {
    /** A limit, so that clients which report desyncs cannot fill the disk. */
    private static final int MAX_KEPT_RECORDINGS = 8;

    /** Is told when a peer reports that its checksum differed. */
    public interface DesyncListener {
        /** The text names the tick and the server's recording. */
        void desynced(int player, long tick, String text);
    }

    private final HostedSimulation simulation;
    private final DesyncRecorder recorder;
    private final DesyncListener listener;
    private final List<Peer> peers = new ArrayList<>();
    private final ByteWriter record = new ByteWriter();
    private final boolean revealsHidden;
    private boolean hasHidden;
    private int kept;

    public LockstepRelay(
            HostedSimulation simulation, Path folder, String room, boolean revealsHidden, DesyncListener listener) {
        this.simulation = simulation;
        this.revealsHidden = revealsHidden;
        this.listener = listener;
        recorder = new DesyncRecorder(simulation, folder, room);
        simulation.addHistoryListener(this);
    }

    /** The components with which a game means to hide things, though every peer has the whole state. */
    public static List<String> exposed(HostedSimulation simulation, GameDescriptor game) {
        // Every game has the built-in one, so it counts only where it is used.
        boolean usesVisibleTo = StoreSummary.hidesEntities(simulation.store())
                || game.makesVisibleTo()
                || game.describeMethods().stream()
                        .anyMatch(method -> method.writes().contains(VisibleTo.class));
        return game.records().stream()
                .filter(record -> record instanceof ComponentFactory<?> component
                        && (component.type() != VisibleTo.class || usesVisibleTo)
                        && (component.scope() == Scope.OWNER
                                || component.scope() == Scope.SERVER
                                || component.sightRadius() != null))
                .map(RecordFactory::name)
                .toList();
    }

    public static String refusal(List<String> exposed) {
        return "Lockstep hides nothing: every peer would have what is hidden by " + String.join(", ", exposed)
                + ". Send deltas instead, or accept that with revealHiddenState().";
    }

    /** Throws if an entity has been hidden since the room opened. Nothing has been relayed from that moment on. */
    public void checkNothingIsHidden() {
        if (hasHidden) throw new IllegalStateException(refusal(List.of("VisibleTo")));
    }

    private boolean mayRelay() {
        hasHidden |= !revealsHidden && StoreSummary.hidesEntities(simulation.store());
        return !hasHidden;
    }

    Downlink downlink(PlayerSlot slot) {
        Peer peer = new Peer(slot);
        peers.add(peer);
        return peer;
    }

    /** The room's rolling recording, which a reload interrupts. */
    public DesyncRecorder recorder() {
        return recorder;
    }

    /** Called after each tick, outside it. */
    public void afterTick() {
        recorder.ticked();
    }

    @Override
    public void edited(FrameBuffer command, int times) {
        record.clear();
        record.varint(times);
        record.sized(command);
        broadcast(RecordKind.EDIT);
    }

    @Override
    public void ticked(long number, FrameBuffer input, long checksum) {
        record.clear();
        record.fixed(Float.BYTES, Float.floatToIntBits(simulation.publisher().speed()));
        record.fixed(Long.BYTES, checksum);
        record.sized(input);
        broadcast(RecordKind.TICK);
    }

    @Override
    public void restored(SnapshotData snapshot) {
        peers.removeIf(peer -> peer.slot.releaseReason() != null);
        if (mayRelay() && !peers.isEmpty()) {
            ByteWriter state = encode(snapshot);
            peers.forEach(peer -> peer.sendState(state));
        }
    }

    private static ByteWriter encode(SnapshotData snapshot) {
        byte[] bytes = snapshot.toBytes();
        ByteWriter state = new ByteWriter();
        state.append(bytes, 0, bytes.length);
        return state;
    }

    private void broadcast(RecordKind kind) {
        peers.removeIf(peer -> peer.slot.releaseReason() != null);
        if (!mayRelay()) return;
        for (Peer peer : peers) {
            peer.send(kind, record);
        }
    }

    @Override
    public void close() {
        recorder.close();
    }

    private final class Peer implements Downlink {
        private final PlayerSlot slot;
        private @Nullable ReliableChannel reliable;
        private int stateSize;
        private int largestRecord;

        Peer(PlayerSlot slot) {
            this.slot = slot;
        }

        @Override
        public void resync(ReliableChannel given) {
            reliable = given;
            checkNothingIsHidden();
            // The snapshot, and three copies of its bytes on the way to the client.
            Heap.checkSpace(4 * StoreSummary.snapshotBytes(simulation.world()), "a snapshot of the room");
            sendState(encode(SnapshotData.of(simulation.snapshot())));
        }

        @Override
        public void restart(ReliableChannel given) {
            resync(given);
        }

        void sendState(ByteWriter state) {
            stateSize = state.size();
            if (stateSize <= Fragments.MAX_STATE_BYTES) {
                send(RecordKind.STATE, state);
            }
        }

        void send(RecordKind kind, ByteWriter payload) {
            largestRecord = Math.max(largestRecord, payload.size());
            Objects.requireNonNull(reliable).add(kind, payload);
        }

        @Override
        public void collect(ReliableChannel unused) {
            if (stateSize > Fragments.MAX_STATE_BYTES) {
                throw new IllegalStateException(
                        "The room's snapshot takes more than " + (Fragments.MAX_STATE_BYTES >> 20) + " MiB.");
            }
        }

        @Override
        public long backlogAllowance() {
            return 2L * largestRecord;
        }

        @Override
        public CloseReason record(RecordKind kind, ByteReader payload) {
            ByteReader.require(kind == RecordKind.DESYNC, "A record is out of place.");
            long tick = payload.varint();
            ByteReader.require(tick >= 0, "A number is out of range.");
            String text = "Player " + slot.player() + " desynced in tick " + tick + ".";
            listener.desynced(slot.player(), tick, text + " " + keep(tick));
            return CloseReason.of(text);
        }

        private String keep(long tick) {
            if (++kept > MAX_KEPT_RECORDINGS) {
                return "This room has left " + MAX_KEPT_RECORDINGS + " recordings already.";
            }
            try {
                return "The server's recording is " + recorder.keep(tick, "server") + ".";
            } catch (IOException e) {
                return "The server's recording could not be kept: " + e.getMessage();
            }
        }
    }
}
