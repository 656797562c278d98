package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.service.Engines;
import java.util.List;
import java.util.Map;

/**
 * A changeable copy of everything in a snapshot, for one thread. No game code runs. Observers hear of the edits in the
 * first tick after a restore, as they do of a simulation's. Destroying an entity leaves its holders as they are: to
 * apply the game's {@code onDestroy}, add a {@link Pending.Kind#DESTROY} to {@link #pending}. Entities are listed in
 * the order in which systems will visit those of one table. The lists and maps that it gives may be changed in place.
 *
 * <p>A call for which the heap has no room throws {@link IllegalStateException}, and changes nothing.
 */
public interface SnapshotEditor extends Mirror {
    /** A copy of a snapshot. */
    static SnapshotEditor of(Snapshot snapshot) {
        return Engines.schemas(Mirror.Engine.class).editor(snapshot);
    }

    /** An empty world at tick 0. What is put in counts as seen by observers. */
    static SnapshotEditor of(Schema schema) {
        return Engines.schemas(Mirror.Engine.class).editor(schema);
    }

    /** The number of the last finished tick. */
    long tickNumber();

    /** Sets the number of the last finished tick. */
    void tickNumber(long number);

    /** The seed of every {@code Rng} that is not {@code @Predictable}. */
    long seed();

    /** Sets the seed. */
    void seed(long seed);

    /** The seed of every {@code @Predictable Rng}. */
    long predictableSeed();

    /** Sets that seed. */
    void predictableSeed(long seed);

    /** The fingerprints of fixed resources, by the name of their class. */
    Map<String, String> fingerprints();

    /** In a server's save, who plays in the room, as the server encoded it. Otherwise it is empty. This is a copy. */
    byte[] seats();

    /** Sets the seats, to those of another editor or to none. */
    void seats(byte[] encoded);

    /**
     * The sets of components, in the order in which systems visit them. An entity's set is added if it is missing.
     * Toggled components are no part of a set, and are ignored here.
     */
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
     * The past of the components that have a history, by type, age and entity. Other edits leave it alone, so an edited
     * value also holds for the ticks since its entity's newest past value.
     */
    List<PastValue> history();

    /**
     * Makes an entity with a given handle, which counts as seen by observers.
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
