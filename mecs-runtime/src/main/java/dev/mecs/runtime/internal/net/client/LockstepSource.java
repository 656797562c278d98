package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.DesyncRecorder;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.rollback.Rollback;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a view from a local copy of the game, which it runs on the view's thread with the inputs that the server
 * relays. Each tick's checksum is compared with the server's, and a mismatch ends the session. With a {@link Rollback},
 * the view is fed from that instead, and this copy is the confirmed one.
 */
final class LockstepSource extends RemoteSource {
    private static final int MAX_WAITING_BYTES = 16 << 20;

    /** What a waiting record takes beyond its bytes. */
    private static final int RECORD_OVERHEAD = 100;

    /** How long a frame may spend on catching up after a stall. */
    private static final long FRAME_BUDGET = TimeUnit.MILLISECONDS.toNanos(50);

    private final HostedSimulation simulation;
    private final @Nullable Rollback rollback;
    private final Path folder;
    private final MessageCheck check;
    private long newestTick;
    private int stateSize;
    private boolean hasState;
    private @Nullable UpdateSource local;
    private @Nullable DesyncRecorder recorder;
    private boolean stopped;
    private long lastFrameEnd;
    private long lastGap;

    /**
     * Takes ownership of a simulation that has not run its start-up, and of the rollback. Recordings go into the
     * folder.
     */
    LockstepSource(Session session, HostedSimulation simulation, @Nullable Rollback rollback, Path folder) {
        super(session, simulation.typeRegistry());
        this.simulation = simulation;
        this.rollback = rollback;
        this.folder = folder;
        check = new MessageCheck(simulation.typeRegistry());
        lastFrameEnd = session.now();
    }

    @Override
    void record(RecordKind kind, ByteReader payload, long now) {
        byte[] bytes = payload.bytes(payload.remaining());
        ByteReader in = new ByteReader(bytes, 0, bytes.length);
        float speed = 1;
        if (kind == RecordKind.STATE) {
            hasState = true;
            stateSize = bytes.length;
        } else if (kind == RecordKind.TICK) {
            speed = DeltaHeader.readSpeed(in);
            newestTick++;
        }
        ByteReader.require(
                hasState && (kind == RecordKind.STATE || kind == RecordKind.TICK || kind == RecordKind.EDIT),
                "A record is out of place.");
        if (buffer.bytes() + (long) buffer.size() * RECORD_OVERHEAD > MAX_WAITING_BYTES + 2L * stateSize) {
            throw new IllegalArgumentException("More than " + (MAX_WAITING_BYTES >> 20)
                    + " MiB of ticks were waiting for this peer. Update its view more often.");
        }
        // The buffer only needs a count of ticks, not their numbers.
        buffer.add(new Arrival(kind, 0, 0, newestTick, speed, kind != RecordKind.STATE, in, now));
    }

    @Override
    void sendChecked(FrameBuffer input) {
        super.sendChecked(input);
        if (rollback != null) rollback.sent(input, session.now());
    }

    /** A peer makes the messages of a tick itself, so nobody knows how many those had. */
    @Override
    void skipped(long count) {
        warn("Ticks that it has skipped, and whose messages its view has not heard: " + count + ".");
    }

    @Override
    boolean hasState() {
        return hasState;
    }

    @Override
    public void receive(UpdateQueue into) {
        long start = session.now();
        // A view that is always updated seldom must still keep up, so only one long gap counts as a stall.
        long deadline = start + Math.max(FRAME_BUDGET, Math.min(start - lastFrameEnd, lastGap));
        lastGap = start - lastFrameEnd;
        for (Arrival due = nextDue(); due != null && !stopped; due = nextDueBefore(deadline)) {
            Arrival next = due;
            // A restore drops the messages that are queued for the view, so they are taken first.
            if (local != null && next.kind() == RecordKind.STATE) {
                show(local, into, false);
            }
            stopped = !simulation.betweenTicks(() -> apply(next));
        }
        lastFrameEnd = session.now();
        if (local == null) {
            throw new UncheckedIOException(new IOException(disconnected()));
        }
        show(local, into, !session.isDraining());
        String overflow = local.disconnected();
        if (overflow == null && rollback != null) overflow = rollback.disconnected();
        if (overflow != null) {
            session.end(CloseReason.fault(overflow));
        }
    }

    private void show(UpdateSource confirmed, UpdateQueue into, boolean mayRunAhead) {
        if (rollback == null) confirmed.receive(into);
        else rollback.show(confirmed, into, session.now(), mayRunAhead);
    }

    /**
     * The next arrival, unless this frame's time is up. After the session's end there may be no other frame, so the
     * deadline no longer applies.
     */
    private @Nullable Arrival nextDueBefore(long deadline) {
        return session.now() - deadline < 0 || session.isDraining() ? nextDue() : null;
    }

    /** Returns false if the game cannot go on. */
    private boolean apply(Arrival arrival) {
        ByteReader in = arrival.bytes();
        try {
            if (arrival.kind() == RecordKind.TICK) {
                simulation.publisher().setSpeed(arrival.speed());
                long checksum = in.fixed(Long.BYTES);
                FrameBuffer input = check.messages(in.frames());
                boolean agrees = tick(checksum, input);
                if (agrees && rollback != null) {
                    rollback.ticked(input, arrival.time(), arrival.speed(), session.roundTrip());
                }
                return agrees;
            }
            if (arrival.kind() == RecordKind.EDIT) {
                int times = in.upTo(Integer.MAX_VALUE);
                FrameBuffer command =
                        PendingFrames.checkedEdit(simulation.typeRegistry().schemaCodec(), in.frames(), times);
                simulation.edit(command, times);
                if (rollback != null) rollback.edited(command, times);
            } else {
                restore(SnapshotData.read("The server's snapshot", in.array()));
            }
            return true;
        } catch (IOException | RuntimeException refusal) {
            session.end(CloseReason.fault("The peer cannot follow the server. " + refusal.getMessage()));
            return false;
        }
    }

    private void restore(SnapshotData snapshot) {
        simulation.restore(snapshot);
        if (rollback != null) rollback.restored(snapshot, player());
        if (local == null) {
            // The server's inputs replace all that is submitted here, so this slot announces nobody.
            local = simulation
                    .publisher()
                    .subscribeLocal(simulation.playerSlots().acquire(player()), false, simulation.tickNumber());
            recorder = new DesyncRecorder(simulation, folder, session.options().room());
        }
    }

    private boolean tick(long checksum, FrameBuffer input) {
        long number = simulation.tickNumber() + 1;
        try {
            simulation.tick(input);
        } catch (TickException notOnTheServer) {
            desync(number, "it failed here alone. " + notOnTheServer.getMessage());
            return false;
        }
        if (simulation.checksum() != checksum) {
            desync(number, "the checksum is not the server's.");
            return false;
        }
        Objects.requireNonNull(recorder).ticked();
        return true;
    }

    private void desync(long tick, String cause) {
        String recording;
        try {
            recording = "This peer's recording is "
                    + Objects.requireNonNull(recorder).keep(tick, "player" + player())
                    + ". Compare it with the server's.";
        } catch (IOException e) {
            recording = "This peer's recording could not be kept: " + e.getMessage();
        }
        ByteWriter report = new ByteWriter();
        report.varint(tick);
        session.send(RecordKind.DESYNC, report);
        session.end(CloseReason.of("Desync in tick " + tick + ": " + cause + " " + recording));
    }

    @Override
    public void disconnect(String reason) {
        super.disconnect(reason);
        stopped = true;
        if (recorder != null) {
            recorder.close();
        }
        if (rollback != null) rollback.close();
        simulation.close();
    }

    @Override
    public boolean isTrusted() {
        return true;
    }
}
