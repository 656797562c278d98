package dev.mecs.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The entities that match a {@code @Query} interface. Iterations may nest, and are independent of each other and of
 * lookups. They go in an order that is the same in every run, but is not that of the handles.
 *
 * <p>A result of an iteration is valid until that iteration's next step. To remember one, keep its {@link Entity}.
 * Where entities can change meanwhile, an iteration visits those that matched when it began and still do.
 *
 * @param <Q> the {@code @Query} interface
 */
public interface EntityQuery<Q> extends Iterable<Q> {
    /** The entity's result, valid until the game method returns, or null if it is dead or does not match. */
    @Nullable
    Q findOrNull(Entity entity);

    /** How many entities match. */
    int count();
}
