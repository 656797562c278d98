package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Recording;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.recording.Recorder;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Passes a simulation's edits, ticks and restores to each of its {@link HistoryListener}s, and owns its recording.
 *
 * <p>There is at most one recording, and its failure is never lost: closing it throws, whether the user or the
 * simulation does that. Unless a method says otherwise, its caller holds the simulation's lock.
 */
final class HistoryListeners implements HistoryListener {
    private final SimulationLock lock;
    private final List<HistoryListener> all = new ArrayList<>();
    private volatile @Nullable OpenRecording recording;
    // The last recording that ended after a failure. Closing the simulation reports that, unless a call on it has.
    private volatile @Nullable OpenRecording failed;

    private final class OpenRecording implements Recording {
        private final Recorder recorder;
        private volatile boolean failureReported;
        private final AtomicReference<@Nullable String> unreportedEnd = new AtomicReference<>();

        OpenRecording(Recorder recorder) {
            this.recorder = recorder;
        }

        @Override
        public void flush() throws IOException {
            try {
                recorder.flush();
            } catch (IOException e) {
                failureReported = true;
                throw e;
            }
            String reason = unreportedEnd.getAndSet(null);
            if (reason != null) throw new IOException(reason);
        }

        @Override
        public void close() throws IOException {
            end();
            flush();
        }

        void end() {
            if (recording == this) {
                lock.enter();
                try {
                    finishRecording();
                } finally {
                    lock.exit();
                }
            }
        }
    }

    HistoryListeners(SimulationLock lock) {
        this.lock = lock;
    }

    void add(HistoryListener listener) {
        all.add(listener);
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    void checkNotRecording() {
        if (recording != null) {
            throw new IllegalStateException("This simulation is being recorded already. Close that recording first.");
        }
    }

    Recording record(Recorder recorder) {
        OpenRecording started = new OpenRecording(recorder);
        recording = started;
        all.add(recorder);
        return started;
    }

    /** Ends the recording, if there is one. */
    void finishRecording() {
        OpenRecording open = recording;
        if (open != null) {
            recording = null;
            all.remove(open.recorder);
            open.recorder.finish(lock.isHealthy());
            if (open.recorder.hasFailed() && !open.failureReported) failed = open;
        }
    }

    /** Ends the recording, if there is one, and says why, unless it had ended by failing. */
    void endRecordingForReload(long tick) {
        OpenRecording open = recording;
        if (open != null) {
            finishRecording();
            if (open.recorder.hasFailed()) return;
            String reason = "The recording ended after tick " + tick + ", since the simulation was reloaded. The file"
                    + " is complete up to there. Start another for what follows.";
            open.unreportedEnd.set(reason);
            System.getLogger("dev.mecs").log(System.Logger.Level.WARNING, reason);
        }
    }

    /** Like {@link #finishRecording}, for a caller that does not hold the lock. */
    void endRecording() {
        OpenRecording open = recording;
        if (open != null) {
            open.end();
        }
    }

    /** Throws a recording's failure that has not been reported yet. The simulation is closed by then. */
    void throwUnreportedFailure() {
        OpenRecording lost = failed;
        try {
            if (lost != null && !lost.failureReported) {
                lost.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void edited(FrameBuffer command, int times) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).edited(command, times);
        }
    }

    @Override
    public void ticked(long number, FrameBuffer input, long checksum) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).ticked(number, input, checksum);
        }
    }

    @Override
    public void failed(FrameBuffer input, Throwable cause) {
        all.forEach(listener -> listener.failed(input, cause));
    }

    @Override
    public void restored(SnapshotData snapshot) {
        all.forEach(listener -> listener.restored(snapshot));
    }
}
