package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Plays a recording in a simulation of its own, for one thread at a time.
 *
 * <p>If the file cannot be read after it was opened, a method throws {@link java.io.UncheckedIOException}.
 */
public interface Replay extends AutoCloseable {
    /**
     * Opens a recording at its first tick. The builder gives the game and its resources; the seed is the recorded one.
     *
     * @throws IOException with the cause, if the file is unreadable, empty, damaged, no recording, or of a newer format
     * @throws MigrationException if it does not fit the game
     */
    static Replay open(Path file, Simulation.Builder builder) throws IOException {
        return open(file, builder, Migration.none());
    }

    /** Like {@link #open(Path, Simulation.Builder)}, for a recording whose types have changed since. */
    static Replay open(Path file, Simulation.Builder builder, Migration migration) throws IOException {
        return Engines.saves(Snapshot.Engine.class).openReplay(file, builder, migration);
    }

    /**
     * The simulation that plays it. Read it freely; after changing it, {@link #seek} gets back on track. Input that is
     * submitted to it is for its own {@code tick()}: while any waits, {@link #tick} throws
     * {@link IllegalStateException}.
     */
    Simulation simulation();

    /** The tick after which recording began. */
    long firstTick();

    /** The last whole tick. */
    long lastTick();

    /** False if the recording was cut short, by a crash or because it is still being written. */
    boolean isComplete();

    /** The message of the {@link TickException} that ended the recording in the tick after the last, if one did. */
    Optional<String> failure();

    /**
     * Applies the edits that were made after the present tick, and plays the next one.
     *
     * @return false if there is none
     * @throws TickException if game code throws, as it will again in the tick of a recorded {@link #failure}
     */
    boolean tick();

    /**
     * Goes, forward or back, to the state in which that tick ended. It starts from the nearest keyframe before it.
     *
     * @throws IllegalArgumentException if the recording does not have that tick
     */
    void seek(long tick);

    /** Compares the tick that {@link #tick} has just played with its recording, which is the first of the two runs. */
    Optional<Desync> check();

    /**
     * The tick at which it left its recording, if it has since the last {@link #seek}: its state was edited after that
     * tick, or that tick gave another checksum. Checksums are compared only if the types are still the recorded ones.
     * Unlike {@link #check} it is quick, and any thread may ask inside {@link Simulation#betweenTicks}.
     */
    OptionalLong leftAt();

    /**
     * Plays from the first tick to the last, and stops at the first that differs from the recording. It does not play
     * the tick of a recorded {@link #failure}: the next {@link #tick} does.
     *
     * @throws TickException if game code throws where it did not in the recording
     */
    Optional<Desync> verify();

    /** Closes the file and the simulation. */
    @Override
    void close();
}
