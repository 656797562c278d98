package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Where two runs part. {@code toString} tells all of it in a few lines. */
public interface Desync {
    /**
     * Compares two recordings, without the game's code, over the ticks that both have.
     *
     * @throws IOException if either cannot be read
     * @throws IllegalArgumentException if they have no tick in common
     */
    static Optional<Desync> between(Path first, Path second) throws IOException {
        return Engines.saves(Snapshot.Engine.class).compare(first, second, null);
    }

    /** Like {@link #between(Path, Path)}, but replays them to see the values that they do not hold. */
    static Optional<Desync> between(Path first, Path second, Simulation.Builder builder) throws IOException {
        return Engines.saves(Snapshot.Engine.class).compare(first, second, builder);
    }

    /** The first tick after which the states differ. */
    long tickNumber();

    /** The likeliest first cause. It is empty only if neither values nor a later keyframe show one. */
    Optional<Difference> difference();

    /**
     * The tick in which {@link #difference} was seen. It is later than {@link #tickNumber} only if the entity's values
     * were not traced, so that the next keyframe had to be compared.
     */
    long seenAtTick();
}
