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

/** Walks a {@link RecordingFile}'s timeline. The frames that it gives have been checked. */
final class RecordingReader {
    /** What happened next. */
    sealed interface Event {}

    record Edit(FrameBuffer command, int times) implements Event {}

    /** The simulation was restored to that stretch's keyframe. */
    record Jump(int stretch) implements Event {}

    record Ticked(long number, FrameBuffer input, long checksum) implements Event {}

    record Failed(FrameBuffer input) implements Event {}

    private final RecordingFile recordingFile;
    private final BlockReader blocks;
    private int stretch;
    private long tick;
    private @Nullable TraceReader trace;

    RecordingReader(RecordingFile recordingFile) {
        this.recordingFile = recordingFile;
        blocks = recordingFile.file().blocks();
        moveTo(0);
    }

    /** Goes to just after a stretch's keyframe. */
    void moveTo(int number) {
        stretch = number;
        tick = recordingFile.stretches().get(number).fromTick();
        blocks.position(recordingFile.stretches().get(number).body());
        trace = trace == null ? null : new TraceReader(recordingFile.schemaCodec());
    }

    /** The next event, or null at the end. */
    @Nullable
    Event next() throws IOException {
        while (tick == recordingFile.stretches().get(stretch).toTick()
                && stretch + 1 < recordingFile.stretches().size()) {
            moveTo(stretch + 1);
            if (recordingFile.stretches().get(stretch).restored()) {
                return new Jump(stretch);
            }
        }
        boolean atEnd =
                blocks.position() >= recordingFile.end() - (recordingFile.isComplete() ? BlockKind.OVERHEAD : 0);
        return atEnd ? null : recordingFile.file().parse(this::read);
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
            FrameBuffer command = PendingFrames.checkedEdit(recordingFile.schemaCodec(), in.frames(), times);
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
        PendingFrames.check(recordingFile.schemaCodec(), frames, PendingFrames.Queue.INPUT);
        return frames;
    }

    /** All that the recording holds of the state in which a recorded tick ended. This moves the recording reader. */
    EntityRecords rowsAfter(long number) throws IOException {
        int at = recordingFile.stretchAt(number);
        if (recordingFile.stretches().get(at).fromTick() == number
                && !recordingFile.stretches().get(at).restored()) {
            return EntityRecords.of(recordingFile.keyframe(at));
        }
        if (trace == null || tick > number || stretch != recordingFile.stretchAt(number - 1)) {
            trace = new TraceReader(recordingFile.schemaCodec());
            moveTo(recordingFile.stretchAt(number - 1));
        }
        while (tick < number) {
            Objects.requireNonNull(nextTick());
        }
        return recordingFile.file().parse(Objects.requireNonNull(trace)::rows);
    }
}
