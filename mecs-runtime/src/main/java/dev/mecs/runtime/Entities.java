package dev.mecs.runtime;

import java.util.List;
import java.util.Optional;

/**
 * Reads a simulation's entities. Components come back as records, which are copies.
 *
 * <p>A class that is no component of the game, or is a singleton where an entity's component is meant, throws
 * {@link IllegalArgumentException}.
 */
public interface Entities {
    /** How many entities are alive. */
    int size();

    /** Whether the entity has been spawned and not destroyed. */
    boolean isAlive(Entity entity);

    /** Whether the entity is alive and has the component. */
    boolean has(Entity entity, Class<?> component);

    /**
     * The entity's component.
     *
     * @throws java.util.NoSuchElementException if the entity is dead or lacks it
     */
    <C> C get(Entity entity, Class<C> component);

    /** The entity's component, or nothing if the entity is dead or lacks it. */
    <C> Optional<C> find(Entity entity, Class<C> component);

    /**
     * For how many more systems phases the entity keeps a component that {@code setFor} gave it. It is 0 without a
     * timer, and also after the last of those phases, while the component waits for the next tick to remove it. A view
     * counts its own components' time in frames, and that of the simulation's in ticks from the one that it shows.
     */
    int ticksLeft(Entity entity, Class<?> component);

    /** The value of a singleton component. */
    <C> C singleton(Class<C> component);

    /**
     * The entities that match a {@code @Query} interface.
     *
     * @throws IllegalArgumentException if the query is not in the game, or has writers
     */
    <Q> EntityQuery<Q> query(Class<Q> query);

    /** The entities that have all these components, by index. With no arguments, every entity. */
    List<Entity> with(Class<?>... components);

    /** The entities whose {@link ChildOf} names this one, by index. A dead entity has none. */
    List<Entity> children(Entity parent);

    /** The entities whose component links to this one through a {@code @Relation}, by index. A dead entity has none. */
    List<Entity> referrers(Entity target, Class<?> component);
}
