package dev.mecs.runtime;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.Relation;

/**
 * The built-in hierarchy. Destroying a parent destroys its children, and {@code @FromParent} reads through it.
 *
 * @param parent the parent, or {@link Entity#NONE}
 */
@Component
public record ChildOf(
        @Relation(onDestroy = OnDestroy.DESTROY) Entity parent) {}
