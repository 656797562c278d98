package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import java.util.List;
import java.util.Optional;

/**
 * A {@link Mirror} of a simulation that can be looked at a little at a time, so that a tool does not stall a large
 * world. No call makes an object for each entity or message that it leaves out.
 */
public interface Probe extends Mirror {
    /**
     * A part of a list of entities that is in order of index.
     *
     * @param total the size of the whole list
     */
    record Slice(int total, List<Entity> entities) {}

    /**
     * The messages of one type and sender that a tick dropped for one reason.
     *
     * @param player the sender, or 0 for the host or a loopback
     * @param first the first of them
     */
    record Dropped(TickReport.Drop reason, int player, Value first, int count) {}

    /** A probe of a simulation. Changes are edits, as through {@link Simulation#edit}. */
    static Probe of(Simulation simulation) {
        return (Probe) Mirror.of(simulation);
    }

    /**
     * Up to {@code limit} of the entities that have all of some components and none of others, after the first
     * {@code offset}. With a limit of 0 it only counts, which visits no entity.
     */
    Slice entities(List<TypeSchema> with, List<TypeSchema> without, int offset, int limit);

    /** Likewise, an entity's children. Those of {@link Entity#NONE} are the entities that have no parent. */
    Slice children(Entity parent, int offset, int limit);

    /** Whether the entity is alive and has a child. */
    boolean hasChildren(Entity entity);

    /** The live entity with that {@link Entity#index}, if there is one. */
    Optional<Entity> atIndex(int index);

    /** Up to {@code limit} commands, loopbacks and inputs from the heads of the queues, sorted by when they are due. */
    List<Pending> pending(int limit);

    /** How many {@link #pending} would give without a limit. */
    int pendingCount();

    /**
     * The messages that the tick of one of this simulation's reports dropped. It is empty unless that tick was
     * profiled. A listener of {@link Simulation#profile} may call this.
     */
    List<Dropped> dropped(TickReport report);

    /** In dev mode, what keeps the game from running its newest code, such as a compile error. */
    List<String> devModeProblems();

    /** A prefab's components and children, as the spawn that it would queue. */
    Pending describe(Prefab prefab);

    /** Makes a copy of a prefab, whose root gets these components too, and gives that root. */
    Entity spawn(Prefab prefab, List<Value> overrides);
}
