package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.Codebook;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.schedule.State;
import dev.mecs.runtime.internal.store.StoreImage;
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

/** A {@link Snapshot}. It is valid: it comes from a simulation, or has passed {@link ImageCheck}. */
public final class Image implements Snapshot {
    private final Codebook codebook;
    private final State state;
    private final FrameBuffer input;
    private final SortedMap<String, String> fingerprints;
    private byte[] seats = {};

    /** Nobody changes the parts afterwards. */
    public Image(Codebook codebook, State state, FrameBuffer input, SortedMap<String, String> fingerprints) {
        this.codebook = codebook;
        this.state = state;
        this.input = input;
        this.fingerprints = fingerprints;
    }

    /** A snapshot that a user gave. */
    public static Image of(@Nullable Snapshot snapshot) {
        if (snapshot instanceof Image image) {
            return image;
        }
        throw new IllegalArgumentException(
                snapshot + " is no snapshot. Take one from Simulation.snapshot or Snapshot.read.");
    }

    public static Image read(Path path) throws IOException {
        return read(BlockFile.open(path, FileKind.SNAPSHOT));
    }

    /** Reads what {@link #toBytes} gave, and trusts none of it. Errors call it by the name. */
    public static Image read(String name, byte[] bytes) throws IOException {
        return read(BlockFile.of(name, bytes, FileKind.SNAPSHOT));
    }

    private static Image read(BlockFile file) throws IOException {
        try (file) {
            return file.parse(() -> {
                BlockReader blocks = file.blocks();
                Codebook codebook = ImageReader.readSchema(blocks);
                Image image = new ImageReader(blocks, codebook).read(blocks.next(BlockKind.STATE));
                BlockKind kind = blocks.next();
                if (kind == BlockKind.SEATS) {
                    ByteReader payload = blocks.payload();
                    image = image.withSeats(payload.bytes(payload.remaining()));
                    kind = blocks.next();
                }
                ByteReader.require(kind == BlockKind.END, "A block is out of place.");
                ByteReader.require(blocks.remaining() == 0, "There are bytes after its end.");
                return image;
            });
        }
    }

    public Codebook codebook() {
        return codebook;
    }

    public State state() {
        return state;
    }

    public FrameBuffer input() {
        return input;
    }

    SortedMap<String, String> fingerprints() {
        return fingerprints;
    }

    /** Who plays in the room that this is a save of, as its server encoded it. Other snapshots have no such bytes. */
    public byte[] seats() {
        return seats;
    }

    public Image withSeats(byte[] encoded) {
        Image copy = new Image(codebook, state, input, fingerprints);
        copy.seats = encoded;
        return copy;
    }

    /** The same for a recording, where input is kept with the tick that took it. */
    Image withoutInput() {
        return new Image(codebook, state, new FrameBuffer(), fingerprints);
    }

    /** The queues, in the order of {@link PendingFrames.Queue}. */
    List<FrameBuffer> queues() {
        return List.of(state.queued(), input, state.sent(), state.unobserved());
    }

    /** Decodes, and so checks, what the queues hold, one at a time. */
    void forEachPending(Consumer<Pending> action) {
        Iterator<FrameBuffer> frames = queues().iterator();
        for (PendingFrames.Queue queue : PendingFrames.Queue.values()) {
            PendingFrames.stream(codebook, frames.next(), queue).forEachOrdered(action);
        }
    }

    List<Pending> pending() {
        List<Pending> all = new ArrayList<>();
        forEachPending(all::add);
        return all;
    }

    /** An image whose queues hold these. */
    static Image of(
            Codebook codebook,
            long seed,
            long tick,
            StoreImage store,
            List<Pending> pending,
            Map<String, String> fingerprints) {
        State state = new State(
                seed,
                tick,
                store,
                PendingFrames.encode(codebook, pending, PendingFrames.Queue.COMMANDS),
                PendingFrames.encode(codebook, pending, PendingFrames.Queue.SENT),
                PendingFrames.encode(codebook, pending, PendingFrames.Queue.OBSERVED));
        return new Image(
                codebook,
                state,
                PendingFrames.encode(codebook, pending, PendingFrames.Queue.INPUT),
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

    /** Only seats need version 2, so any other snapshot still opens in a release that reads version 1. */
    public void write(OutputStream out) throws IOException {
        ImageWriter writer = new ImageWriter(out);
        writer.start(FileKind.SNAPSHOT, seats.length == 0 ? 1 : 2, codebook);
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
        return Heap.refuseIfFull(
                "comparing two snapshots", () -> Comparison.of(Rows.of(this), Rows.of(of(second)), limit));
    }

    @Override
    public String toString() {
        return "Snapshot of " + codebook.schema().game() + " at tick " + state.tick();
    }
}
