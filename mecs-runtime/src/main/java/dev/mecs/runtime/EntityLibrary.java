package dev.mecs.runtime;

import java.util.List;

/**
 * Changes a simulation's entities at once. Start-up methods, interpreters and observers may take it as a parameter, and
 * the host gets it from {@link Simulation#edit}.
 *
 * <p>A call that throws changes nothing: {@link IllegalArgumentException} for a type outside the game or a null or
 * overlong field, and {@link IllegalStateException} at the simulation's memory limit.
 */
public interface EntityLibrary extends Entities {
    /**
     * Makes an entity with these components.
     *
     * @throws IllegalArgumentException if a type is given twice, or a {@code @Relation} names a dead entity
     */
    Entity spawn(Object... components);

    /**
     * Makes a copy of a prefab, children included, and gives its root.
     *
     * @param overrides components for its root, each of which replaces any of its type
     * @throws IllegalArgumentException if an override's type is given twice, or a {@code @Relation} names a dead entity
     */
    default Entity spawn(Prefab prefab, Object... overrides) {
        return spawn(new Object[] {PrefabValue.resolve(prefab).with(overrides)});
    }

    /**
     * Makes {@code count} entities with the same components, and gives them in order. It makes all or none. The first
     * component may be a {@link Prefab}, and then it gives the roots.
     */
    List<Entity> spawnMany(int count, Object... components);

    /** Replaces the value of a singleton component. */
    void setSingleton(Object component);

    /**
     * Destroys an entity, and applies the {@code onDestroy} of every relation to it before returning.
     *
     * @return false if it was already dead
     */
    boolean destroy(Entity entity);

    /**
     * Adds a component, or replaces it if the entity has one of that type. That stops its timer.
     *
     * @return false, with nothing changed, if the entity is dead, a {@code @Relation} names a dead entity, or a
     *     {@link ChildOf} would make the entity its own ancestor
     */
    boolean set(Entity entity, Object component);

    /**
     * Like {@link #set}, but the component stays for just the next {@code ticks} systems phases, as with
     * {@link Commands#setFor}. Within a tick, the first of those is that tick's own.
     *
     * @throws IllegalArgumentException if {@code ticks} is less than 1
     */
    boolean setFor(Entity entity, Object component, int ticks);

    /**
     * Removes a component, if the entity has it.
     *
     * @return false if the entity is dead
     */
    boolean remove(Entity entity, Class<?> component);
}
