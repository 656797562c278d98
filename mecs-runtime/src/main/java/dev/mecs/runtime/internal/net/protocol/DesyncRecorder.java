package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.snapshot.TemporaryFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a rolling recording of a lockstep simulation, to be saved if it desyncs. A replay would not repeat a fault that
 * is not deterministic, so the recording must be live.
 *
 * <p>Only the last two segments are kept, and they begin in the same ticks on every machine. A disk failure does not
 * stop the game, and is reported by {@link #keep}.
 */
public final class DesyncRecorder implements AutoCloseable {
    private static final int SEGMENT_SECONDS = 120;

    private final Simulation simulation;
    private final Path folder;
    private final String name;
    private @Nullable TemporaryFile lockFile;
    private long segments;
    private @Nullable Segment current;
    private @Nullable Segment previous;
    private @Nullable Exception failure;

    private record Segment(Path file, long firstTick, Recording recording) {}

    /** Starts to record. The names of the files that it keeps start with {@code name}. */
    public DesyncRecorder(Simulation simulation, Path folder, String name) {
        this.simulation = simulation;
        this.folder = folder;
        this.name = name;
        startSegment();
    }

    /** Called after each tick. */
    public void ticked() {
        if (simulation.tickNumber()
                        % ((long) SEGMENT_SECONDS * simulation.game().ticksPerSecond())
                == 0) {
            startSegment();
        }
    }

    /** Saves the segment that has the tick, under a name with that suffix. */
    public Path keep(long tick, String suffix) throws IOException {
        if (current != null && (previous == null || tick > current.firstTick)) {
            startSegment();
        }
        if (previous == null) {
            throw new IOException("Nothing could be recorded in " + folder + ": " + failure, failure);
        }
        Path kept = folder.resolve(name + "-tick" + tick + "-" + suffix + ".rec");
        return Files.copy(previous.file, kept, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Ends the segment, if one is open, and starts the next. */
    public void startSegment() {
        closeSegment();
        Path file = null;
        try {
            file = lockFile().companion(segments++);
            current = new Segment(file, simulation.tickNumber(), simulation.record(file));
        } catch (IOException | IllegalStateException e) {
            // A simulation that has just failed cannot be recorded any further.
            failure = e;
            delete(file);
        }
    }

    /**
     * The file whose lock keeps the segments from being swept. It gets one byte, since after a crash an empty one would
     * count as in use for an hour.
     */
    private TemporaryFile lockFile() throws IOException {
        if (lockFile == null) {
            lockFile = new TemporaryFile(Files.createDirectories(folder));
            lockFile.channel().write(ByteBuffer.allocate(1));
        }
        return lockFile;
    }

    /** Ends the segment. Nothing is recorded until the next one starts. */
    public void closeSegment() {
        delete(previous == null ? null : previous.file);
        previous = current;
        current = null;
        try {
            if (previous != null) previous.recording.close();
        } catch (IOException e) {
            failure = e;
        }
    }

    private void delete(@Nullable Path file) {
        try {
            if (file != null) Files.deleteIfExists(file);
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Deletes all that was not kept. */
    @Override
    public void close() {
        closeSegment();
        closeSegment();
        try {
            if (lockFile != null) lockFile.close();
        } catch (IOException e) {
            failure = e;
        }
    }
}
