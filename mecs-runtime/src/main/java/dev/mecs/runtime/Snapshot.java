package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a simulation's future, between two ticks: values, the order of tables and rows, free handles, the
 * seed, the tick, queued and delayed messages, undelivered input, and what observers have yet to see.
 *
 * <p>It is immutable, lives on the heap, and may be restored any number of times, by any thread. It carries its own
 * schema, so it outlives the code that made it.
 */
public interface Snapshot {
    /**
     * Reads a file that {@link #writeTo} wrote.
     *
     * @throws IOException with the cause, if it is unreadable, empty, cut short, damaged, no snapshot, or of a newer
     *     format
     */
    static Snapshot read(Path file) throws IOException {
        return Engines.saves(Snapshot.Engine.class).readSnapshot(file);
    }

    /** Saves this. The file is replaced in one step, so that a crash or a full disk leaves the old one whole. */
    void writeTo(Path file) throws IOException;

    /** The number of the last finished tick. */
    long tickNumber();

    /**
     * Where the entities and singletons of two snapshots differ, with the likeliest cause first: by the order in which
     * the components' writers run, and then by entity. Types and fields are matched by name.
     *
     * @param limit the most differences to give
     */
    List<Difference> differences(Snapshot second, int limit);

    /** How saves and recordings find their implementation. It is not for games, and may change in any release. */
    interface Engine {
        /** Implements {@link Snapshot#read}. */
        Snapshot readSnapshot(Path file) throws IOException;

        /** Implements {@link Migration#none}. */
        Migration migration();

        /** Implements {@link Replay#open}. */
        Replay openReplay(Path file, Simulation.Builder builder, Migration migration) throws IOException;

        /** Implements {@link Desync#between}. */
        Optional<Desync> compare(Path first, Path second, Simulation.@Nullable Builder builder) throws IOException;
    }
}
