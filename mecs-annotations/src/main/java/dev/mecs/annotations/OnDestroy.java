package dev.mecs.annotations;

/** What happens to an entity that has a {@link Relation}, its holder, when the relation's target is destroyed. */
public enum OnDestroy {
    /** The holder keeps the component, with a handle that is now dead. */
    KEEP,
    /** The holder loses the component. */
    REMOVE,
    /** The holder is destroyed too. */
    DESTROY
}
