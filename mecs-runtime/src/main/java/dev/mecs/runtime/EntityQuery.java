package dev.mecs.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The entities that match a {@code @Query} interface. Iterations may nest, and are independent of each other and of
 * lookups. They go in an order that is the same in every run, but is not that of the handles.
 *
 * <p>A result, and each of its accessors, shows its own entity until the game method returns, and throws after that. So
 * results can be collected, sorted and streamed. The host's last as long as their entities. Where entities can change
 * meanwhile, an iteration visits those that matched when it began and still do.
 *
 * @param <Q> the {@code @Query} interface
 */
public interface EntityQuery<Q> extends Iterable<Q> {
    /** The entity's result, or null if it is dead or does not match. */
    @Nullable
    Q findOrNull(Entity entity);

    /** How many entities match. */
    int count();
}
