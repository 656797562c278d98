package dev.mecs.annotations;

/** Where a component's values exist. */
public enum Scope {
    /** In the simulation, and in every view that sees the entity. */
    SHARED,
    /** In the simulation, and in the view of the player that the entity's {@code Owner} names. */
    OWNER,
    /** In the simulation alone. It is never sent to a view. */
    SERVER,
    /** In a view alone, on any entity. It never enters the simulation. */
    VIEW
}
