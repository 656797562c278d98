package dev.mecs.sample.cli;

import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sample's simulation with its files. It has no loop of its own: a client gives input unless this is a replay, calls
 * {@link #tick} at its own pace, and calls {@link #finish} when the run has ended well.
 */
public final class Session implements AutoCloseable {
    private final Simulation sim;
    private final @Nullable Replay replay;
    private final @Nullable Recording recording;
    private final @Nullable Path save;

    Session(Simulation sim, @Nullable Replay replay, @Nullable Recording recording, @Nullable Path save) {
        this.sim = sim;
        this.replay = replay;
        this.recording = recording;
        this.save = save;
    }

    public Simulation simulation() {
        return sim;
    }

    /** A replay brings its own input, and must be given none. */
    public boolean isReplay() {
        return replay != null;
    }

    /**
     * Runs a tick.
     *
     * @return false at the end of a replay
     * @throws SessionException if a replay parts from its recording
     */
    public boolean tick() {
        if (replay == null) {
            sim.tick();
            return true;
        }
        try {
            if (!replay.tick()) return false;
            replay.check().ifPresent(desync -> {
                throw new SessionException("The replay differs from its recording. " + desync);
            });
            return true;
        } catch (UncheckedIOException e) {
            throw new SessionException(Objects.requireNonNull(e.getCause()));
        }
    }

    /** Saves the game, if that was asked for, and completes the recording. */
    public void finish() {
        try (recording) {
            if (save != null) sim.snapshot().writeTo(save);
        } catch (IOException e) {
            throw new SessionException(e);
        }
    }

    /** Without {@link #finish}, the last save stays as it is, and the recording ends with what went wrong. */
    @Override
    public void close() {
        if (replay == null) sim.close();
        else replay.close();
    }
}
