package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.command.WorldState;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.timer.TimerData;
import dev.mecs.runtime.schema.Pending;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Snapshot}: a world's state, its waiting input and its resources' fingerprints. It is immutable and
 * valid, since it comes from a simulation or has passed {@link SnapshotCheck}.
 */
public final class SnapshotData implements Snapshot {
    private final SchemaCodec codec;
    private final WorldState state;
    private final FrameBuffer input;
    private final SortedMap<String, String> fingerprints;
    private byte[] seats = {};

    /** Nobody changes the parts afterwards. */
    public SnapshotData(
            SchemaCodec codec, WorldState state, FrameBuffer input, SortedMap<String, String> fingerprints) {
        this.codec = codec;
        this.state = state;
        this.input = input;
        this.fingerprints = fingerprints;
    }

    /** Casts a snapshot that a user gave. */
    public static SnapshotData of(@Nullable Snapshot snapshot) {
        if (snapshot instanceof SnapshotData data) {
            return data;
        }
        throw new IllegalArgumentException(
                snapshot + " is no snapshot. Take one from Simulation.snapshot or Snapshot.read.");
    }

    public static SnapshotData read(Path path) throws IOException {
        return read(BlockFile.open(path, FileKind.SNAPSHOT));
    }

    /** Reads and checks what {@link #toBytes} returned. The name is for error messages. */
    public static SnapshotData read(String name, byte[] bytes) throws IOException {
        return read(BlockFile.of(name, bytes, FileKind.SNAPSHOT));
    }

    /** Reads and checks a file, and closes it. */
    public static SnapshotData read(BlockFile file) throws IOException {
        try (file) {
            return file.parse(() -> {
                BlockReader blocks = file.blocks();
                SchemaCodec codec = SnapshotDataReader.readSchema(blocks);
                SnapshotData snapshot = new SnapshotDataReader(blocks, codec).read(blocks.next(BlockKind.STATE));
                BlockKind kind = blocks.next();
                if (kind == BlockKind.SEATS) {
                    ByteReader payload = blocks.payload();
                    snapshot = snapshot.withSeats(payload.bytes(payload.remaining()));
                    kind = blocks.next();
                }
                ByteReader.require(kind == BlockKind.END, "A block is out of place.");
                ByteReader.require(blocks.remaining() == 0, "There are bytes after its end.");
                return snapshot;
            });
        }
    }

    public SchemaCodec schemaCodec() {
        return codec;
    }

    public WorldState state() {
        return state;
    }

    public FrameBuffer input() {
        return input;
    }

    public SortedMap<String, String> fingerprints() {
        return fingerprints;
    }

    /** The seats of a saved room, as its server encoded them. They are empty in any other snapshot. */
    public byte[] seats() {
        return seats;
    }

    public SnapshotData withSeats(byte[] encoded) {
        SnapshotData copy = new SnapshotData(codec, state, input, fingerprints);
        copy.seats = encoded;
        return copy;
    }

    /** A copy for a recording's keyframe. A recording keeps input with the tick that took it. */
    public SnapshotData withoutInput() {
        return new SnapshotData(codec, state, new FrameBuffer(), fingerprints);
    }

    /** The queues, in the order of {@link PendingFrames.Queue}. */
    List<FrameBuffer> queues() {
        return List.of(state.queued(), input, state.sent(), state.unobserved());
    }

    /**
     * The oldest version of the format that can hold this. Files are written in it, so that older releases open them.
     */
    int oldestVersion() {
        boolean needsVersion2 = seats.length > 0
                || codec.hasToggled()
                || codec.hasHistory()
                || state.timers().size() > 0
                || state.seeds().predictable() != 0
                || holds(state.queued(), FrameKind.SET_FOR)
                || holds(input, FrameKind.MESSAGE_SEEN)
                || holds(state.sent(), FrameKind.MESSAGE_ABOUT);
        return needsVersion2 ? 2 : 1;
    }

    private static boolean holds(FrameBuffer queue, FrameKind kind) {
        FrameRef frame = new FrameRef();
        for (int at = 0; at < queue.size(); at = frame.end()) {
            if (frame.at(queue, at).kind() == kind) return true;
        }
        return false;
    }

    /** Decodes, and so checks, what the queues hold, one at a time. */
    void forEachPending(Consumer<Pending> action) {
        Iterator<FrameBuffer> frames = queues().iterator();
        for (PendingFrames.Queue queue : PendingFrames.Queue.values()) {
            PendingFrames.stream(codec, frames.next(), queue).forEachOrdered(action);
        }
    }

    public List<Pending> pending() {
        List<Pending> all = new ArrayList<>();
        forEachPending(all::add);
        return all;
    }

    /** A snapshot whose queues hold the given pending commands, messages and events. */
    public static SnapshotData of(
            SchemaCodec codec,
            Seeds seeds,
            long tick,
            StoreData store,
            TimerData timers,
            HistoryData history,
            List<Pending> pending,
            Map<String, String> fingerprints) {
        WorldState state = new WorldState(
                seeds,
                tick,
                store,
                timers,
                history,
                PendingFrames.encode(codec, pending, PendingFrames.Queue.COMMANDS),
                PendingFrames.encode(codec, pending, PendingFrames.Queue.SENT),
                PendingFrames.encode(codec, pending, PendingFrames.Queue.OBSERVED));
        return new SnapshotData(
                codec,
                state,
                PendingFrames.encode(codec, pending, PendingFrames.Queue.INPUT),
                new TreeMap<>(fingerprints));
    }

    @Override
    public void writeTo(Path file) throws IOException {
        AtomicFile.write(file, this::write);
    }

    /** What {@link #writeTo} would put in a file. */
    public byte[] toBytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            write(out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toByteArray();
    }

    public void write(OutputStream out) throws IOException {
        SnapshotDataWriter writer = new SnapshotDataWriter(out);
        writer.start(FileKind.SNAPSHOT, this);
        writer.write(BlockKind.STATE, this);
        if (seats.length > 0) {
            writer.writeSeats(seats);
        }
        writer.end();
    }

    @Override
    public long tickNumber() {
        return state.tick();
    }

    @Override
    public List<Difference> differences(Snapshot second, int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("The limit is " + limit + ". Give 0 or more.");
        }
        return Heap.refuseIfFull("comparing two snapshots", () -> {
            List<Difference> present =
                    SnapshotComparison.of(EntityRecords.of(this), EntityRecords.of(of(second)), limit);
            // Where the present differs, the past would mostly repeat that.
            return present.isEmpty() ? PastValues.differences(this, of(second), limit) : present;
        });
    }

    @Override
    public String toString() {
        return "Snapshot of " + codec.schema().game() + " at tick " + state.tick();
    }
}
