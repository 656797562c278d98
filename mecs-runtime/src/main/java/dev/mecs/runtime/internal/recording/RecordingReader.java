package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.snapshot.BlockKind;
import dev.mecs.runtime.internal.snapshot.BlockReader;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link RecordingFile} as a series of events, skipping what a restore undid. The frames that it returns have
 * been checked.
 */
final class RecordingReader {
    /** What happened next. */
    sealed interface Event {}

    record Edit(FrameBuffer command, int times) implements Event {}

    /** The simulation was restored to that segment's keyframe. */
    record Jump(int segment) implements Event {}

    record Ticked(long number, FrameBuffer input, long checksum) implements Event {}

    record Failed(FrameBuffer input) implements Event {}

    private final RecordingFile recording;
    private final BlockReader blocks;
    private int segment;
    private long tick;
    private @Nullable TraceReader trace;

    RecordingReader(RecordingFile recording) {
        this.recording = recording;
        blocks = recording.file().blocks();
        moveTo(0);
    }

    /** Goes to just after a segment's keyframe. */
    void moveTo(int number) {
        segment = number;
        tick = recording.segments().get(number).fromTick();
        blocks.position(recording.segments().get(number).body());
        trace = trace == null ? null : new TraceReader(recording.schemaCodec());
    }

    /** The next event, or null at the end. */
    @Nullable
    Event next() throws IOException {
        while (tick == recording.segments().get(segment).toTick()
                && segment + 1 < recording.segments().size()) {
            moveTo(segment + 1);
            if (recording.segments().get(segment).restored()) {
                return new Jump(segment);
            }
        }
        boolean atEnd = blocks.position() >= recording.end() - (recording.isComplete() ? BlockKind.OVERHEAD : 0);
        return atEnd ? null : recording.file().parse(this::read);
    }

    /** The next tick, or null at the end. */
    @Nullable
    Ticked nextTick() throws IOException {
        Event event = next();
        while (event != null && !(event instanceof Ticked)) {
            event = next();
        }
        return (Ticked) event;
    }

    private Event read() throws IOException {
        BlockKind kind = blocks.next();
        ByteReader in = blocks.payload();
        if (kind == BlockKind.FAILURE) {
            return new Failed(input(in));
        }
        if (kind == BlockKind.EDIT) {
            int times = in.upTo(Integer.MAX_VALUE);
            FrameBuffer command = PendingFrames.checkedEdit(recording.schemaCodec(), in.frames(), times);
            return new Edit(command, times);
        }
        ByteReader.require(kind == BlockKind.TICK, "A block is out of place.");
        long checksum = in.fixed(Long.BYTES);
        Ticked ticked = new Ticked(++tick, input(in), checksum);
        if (trace != null) {
            trace.read(in);
        }
        return ticked;
    }

    private FrameBuffer input(ByteReader in) {
        FrameBuffer frames = in.frames();
        PendingFrames.check(recording.schemaCodec(), frames, PendingFrames.Queue.INPUT);
        return frames;
    }

    /**
     * The entities that the recording holds for the end of a tick, from a keyframe or the trace. This moves the reader.
     */
    EntityRecords entitiesAfter(long number) throws IOException {
        int at = recording.segmentAt(number);
        if (recording.segments().get(at).fromTick() == number
                && !recording.segments().get(at).restored()) {
            return EntityRecords.of(recording.keyframe(at));
        }
        if (trace == null || tick > number || segment != recording.segmentAt(number - 1)) {
            trace = new TraceReader(recording.schemaCodec());
            moveTo(recording.segmentAt(number - 1));
        }
        while (tick < number) {
            Objects.requireNonNull(nextTick());
        }
        TraceReader read = Objects.requireNonNull(trace);
        return recording.file().parse(() -> read.rows(number));
    }
}
