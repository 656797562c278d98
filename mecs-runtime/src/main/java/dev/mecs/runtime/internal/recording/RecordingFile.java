package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.snapshot.BlockFile;
import dev.mecs.runtime.internal.snapshot.BlockKind;
import dev.mecs.runtime.internal.snapshot.BlockReader;
import dev.mecs.runtime.internal.snapshot.FileKind;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.snapshot.SnapshotDataReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An open recording, with an index of its keyframes that is built in one pass. A restore undoes the ticks after its
 * own, so the indexed segments hold each tick once, in ascending order.
 */
final class RecordingFile implements Closeable {
    /**
     * A keyframe and the ticks that follow it.
     *
     * @param start where the keyframe's first block is
     * @param body where the blocks after the keyframe are
     * @param restored whether the simulation jumped to the keyframe, instead of ticking there
     */
    record Segment(long start, long body, long fromTick, long toTick, boolean restored) {
        Segment until(long tick) {
            return new Segment(start, body, fromTick, tick, restored);
        }
    }

    private final BlockFile file;
    private final SchemaCodec codec;
    private final List<Segment> segments = new ArrayList<>();
    private long end;
    private boolean complete;
    private @Nullable String failure;

    private RecordingFile(BlockFile file) throws IOException {
        this.file = file;
        BlockReader blocks = file.blocks();
        codec = SnapshotDataReader.readSchema(blocks);
        try {
            while (!complete) {
                scan(blocks);
                end = blocks.position();
            }
            ByteReader.require(blocks.remaining() == 0, "There are bytes after its end.");
        } catch (BlockReader.BrokenBlock e) {
            if (segments.isEmpty() || file.endsProperly() || blocks.resumesAfterBrokenBlock()) {
                throw e;
            }
        }
    }

    static RecordingFile open(Path path) throws IOException {
        BlockFile file = BlockFile.open(path, FileKind.RECORDING);
        try {
            return file.parse(() -> new RecordingFile(file));
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    private void scan(BlockReader blocks) throws IOException {
        long start = blocks.position();
        BlockKind kind = blocks.next();
        boolean inPlace = segments.isEmpty()
                ? kind == BlockKind.STATE
                : failure == null || kind == BlockKind.RESTORE || kind == BlockKind.END;
        ByteReader.require(inPlace, "A block is out of place.");
        switch (kind) {
            case STATE, RESTORE ->
                addKeyframe(start, SnapshotDataReader.skip(blocks), blocks.position(), kind == BlockKind.RESTORE);
            case TICK -> endAt(lastTick() + 1);
            case FAILURE -> {
                ByteReader payload = blocks.payload();
                payload.frames();
                failure = payload.text();
            }
            case END -> complete = true;
            default -> ByteReader.require(kind == BlockKind.EDIT, "A block is out of place.");
        }
    }

    private void addKeyframe(long start, long tick, long body, boolean restored) {
        ByteReader.require(restored || segments.isEmpty() || tick == lastTick(), "A keyframe has the wrong tick.");
        while (restored
                && !segments.isEmpty()
                && segments.get(segments.size() - 1).fromTick() >= tick) {
            segments.remove(segments.size() - 1);
        }
        if (!segments.isEmpty()) {
            endAt(Math.min(lastTick(), tick));
        }
        segments.add(new Segment(start, body, tick, tick, restored));
        failure = null;
    }

    private void endAt(long tick) {
        segments.set(segments.size() - 1, segments.get(segments.size() - 1).until(tick));
    }

    BlockFile file() {
        return file;
    }

    SchemaCodec schemaCodec() {
        return codec;
    }

    List<Segment> segments() {
        return segments;
    }

    /** Where the last whole block ends. */
    long end() {
        return end;
    }

    long firstTick() {
        return segments.get(0).fromTick();
    }

    long lastTick() {
        return segments.get(segments.size() - 1).toTick();
    }

    boolean isComplete() {
        return complete;
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** The number of the last segment whose keyframe is not after the tick, or -1. */
    int segmentAt(long tick) {
        int found = Collections.binarySearch(
                segments, new Segment(0, 0, tick, tick, false), Comparator.comparingLong(Segment::fromTick));
        return found >= 0 ? found : ~found - 1;
    }

    SnapshotData keyframe(int segment) throws IOException {
        BlockReader blocks = new BlockReader(file, segments.get(segment).start());
        return file.parse(() -> {
            blocks.next();
            return new SnapshotDataReader(blocks, codec).read(blocks.payload());
        });
    }

    /** The ticks from {@code tick} on in which the simulation ticked to a keyframe. */
    List<Long> keyframeTicks(long tick) {
        return segments.stream()
                .filter(segment -> !segment.restored() && segment.fromTick() >= tick)
                .map(Segment::fromTick)
                .toList();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
