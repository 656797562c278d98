package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.service.Services;
import java.util.List;
import java.util.Map;

/**
 * A changeable copy of everything in a snapshot, for one thread. It is plain data: no game code runs, observers are
 * told nothing, and destroying an entity leaves its holders as they are. Entities are listed in the order in which
 * systems will visit those of one table. The lists and maps that it gives may be changed in place.
 */
public interface SnapshotEditor extends Mirror {
    /** A copy of a snapshot. */
    static SnapshotEditor of(Snapshot snapshot) {
        return Services.get(Mirror.Engine.class).editor(snapshot);
    }

    /** An empty world at tick 0. */
    static SnapshotEditor of(Schema schema) {
        return Services.get(Mirror.Engine.class).editor(schema);
    }

    /** The number of the last finished tick. */
    long tickNumber();

    /** Sets the number of the last finished tick. */
    void tickNumber(long number);

    /** The seed of every {@code Rng}. */
    long seed();

    /** Sets the seed. */
    void seed(long seed);

    /** The fingerprints of fixed resources, by the name of their class. */
    Map<String, String> fingerprints();

    /** The sets of components, in the order in which systems visit them. An entity's set is added if it is missing. */
    List<List<TypeSchema>> tables();

    /** The handles that the next spawns will get, in order. After them come the indices from {@link #indexLimit}. */
    List<Entity> freeHandles();

    /** One more than the highest index so far. A lower one that is neither alive nor free is never used again. */
    int indexLimit();

    /** Raises the limit to at least this. */
    void indexLimit(int limit);

    /** Commands, messages and observers' events, each kind in the order in which it will be handled. */
    List<Pending> pending();

    /**
     * Makes an entity with a given handle.
     *
     * @throws IllegalArgumentException if a live entity has its index
     */
    void add(Entity entity, List<Value> components);

    /**
     * A snapshot of the present contents.
     *
     * @throws IllegalArgumentException if they contradict each other, as a child of a dead parent does
     */
    Snapshot toSnapshot();
}
