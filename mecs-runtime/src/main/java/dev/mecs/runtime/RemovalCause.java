package dev.mecs.runtime;

/**
 * Why a view has lost a component, as a parameter of its {@code @OnRemoved} methods. A view's own entity that is
 * destroyed along with its parent has the parent's cause.
 */
public enum RemovalCause {
    /** The entity is still there, without the component. */
    REMOVED,
    /** The entity was destroyed. */
    DESTROYED,
    /** The player can no longer see the entity, and is not told what becomes of it. */
    OUT_OF_SIGHT,
    /** The view has let go of everything, because another state replaces the one that it had, or it is closing. */
    RESET
}
