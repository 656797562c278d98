package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import dev.mecs.runtime.internal.snapshot.BlockKind;
import dev.mecs.runtime.internal.snapshot.BlockWriter;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.snapshot.SnapshotDataWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes a recording's blocks from the simulation's thread, and writes them on another. If the disk falls far behind,
 * the simulation's thread writes too, so that memory stays bounded. After an error it drops everything.
 */
final class BackgroundWriter {
    private static final long DELAY_MILLIS = 100;
    private static final long HURRY_BYTES = 1 << 20;
    private static final long MAX_WAITING_BYTES = 64 << 20;
    private static final ScheduledThreadPoolExecutor WRITER = startWriter();

    private final Path path;
    private final OutputStream file;
    private final Object writing = new Object();
    private List<AtomicFile.Contents> waiting = new ArrayList<>();
    private ByteWriter latest = new ByteWriter();
    private ByteWriter spare = new ByteWriter();
    private long waitingBytes;
    private volatile @Nullable IOException failure;

    BackgroundWriter(Path path) throws IOException {
        this.path = path;
        file = Files.newOutputStream(path, StandardOpenOption.APPEND);
    }

    // One thread serves all recordings, and ends when there has been nothing to write for a while.
    private static ScheduledThreadPoolExecutor startWriter() {
        ScheduledThreadPoolExecutor writer = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "mecs-recording");
            thread.setDaemon(true);
            return thread;
        });
        writer.setKeepAliveTime(1, TimeUnit.SECONDS);
        writer.allowCoreThreadTimeOut(true);
        return writer;
    }

    void add(ByteWriter block) {
        boolean full;
        synchronized (this) {
            latest.append(block);
            full = grew(block.size());
        }
        if (full) {
            write();
        }
    }

    void add(BlockKind kind, SnapshotData snapshot) {
        boolean full;
        synchronized (this) {
            byte[] before = latest.toArray();
            latest.clear();
            waiting.add(out -> {
                out.write(before);
                new SnapshotDataWriter(out).write(kind, snapshot);
            });
            full = grew(SnapshotDataWriter.dataSize(snapshot));
        }
        if (full) {
            write();
        }
    }

    /** Schedules a write of the new bytes. It returns true if so much is waiting that the caller must write it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Writing keeps its own failure.
    private boolean grew(long bytes) {
        long before = waitingBytes;
        waitingBytes += bytes;
        if (before < HURRY_BYTES && waitingBytes >= HURRY_BYTES) {
            WRITER.execute(this::write);
        } else if (before == 0) {
            WRITER.schedule(this::write, DELAY_MILLIS, TimeUnit.MILLISECONDS);
        }
        return before > MAX_WAITING_BYTES;
    }

    /** Writes all that is waiting. An error is kept for {@link #check}. */
    void write() {
        synchronized (writing) {
            List<AtomicFile.Contents> first;
            ByteWriter last;
            synchronized (this) {
                first = waiting;
                last = latest;
                waiting = new ArrayList<>();
                latest = spare;
                spare = last;
                waitingBytes = 0;
            }
            try {
                for (int i = 0; i < first.size() && failure == null; i++) {
                    first.get(i).writeTo(file);
                }
                if (failure == null && !last.isEmpty()) {
                    BlockWriter.write(last, file);
                }
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                fail(e);
            }
            last.clear();
        }
    }

    boolean hasFailed() {
        return failure != null;
    }

    void fail(Throwable cause) {
        if (failure == null) {
            failure = new IOException(
                    path + " could not be written, and plays only up to where it stops: " + cause, cause);
            System.getLogger("dev.mecs").log(System.Logger.Level.WARNING, failure.getMessage());
        }
    }

    void check() throws IOException {
        IOException cause = failure;
        if (cause != null) {
            throw new IOException(cause.getMessage(), cause.getCause());
        }
    }

    void close() {
        write();
        try {
            file.close();
        } catch (IOException e) {
            fail(e);
        }
    }
}
