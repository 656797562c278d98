package dev.mecs.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The entities that match a {@code @Query} interface. Iterations may nest, and are independent of each other and of
 * lookups. Without {@code @OrderBy} they go in an order that is the same in every run, but is not that of the handles.
 *
 * <p>A result, and each of its accessors, shows its own entity until the game method returns, and throws after that. So
 * results can be collected, sorted and streamed. The host's last as long as their entities. Where entities can change
 * meanwhile, an iteration visits those that matched when it began and still do.
 *
 * <p>{@link #within} and {@link #where} search anew each time that their result is iterated, and give it in the order
 * of the query's {@code @OrderBy} if it has one. They find an entity by the value that the query reads, and by the
 * present one if it reads two.
 *
 * @param <Q> the {@code @Query} interface
 */
public interface EntityQuery<Q> extends Iterable<Q> {
    /** The entity's result, or null if it is dead or does not match. */
    @Nullable
    Q findOrNull(Entity entity);

    /** How many entities match. */
    int count();

    /**
     * The entities whose {@code @Coordinates} are at most {@code radius} from a place. A position that is not finite is
     * near nothing. Without {@code @OrderBy}, their order follows from the radius and from their own positions and
     * indices, and is not by distance.
     *
     * @throws IllegalArgumentException if the radius is negative or NaN, or the coordinates have three dimensions
     * @throws IllegalStateException if the query reads no coordinates
     */
    Iterable<Q> within(float x, float y, float radius);

    /** Like {@link #within(float, float, float)}, in three dimensions. */
    Iterable<Q> within(float x, float y, float z, float radius);

    /**
     * The nearest of the entities that {@link #within(float, float, float)} gives, or null. The lower index wins a tie.
     * The radius may be infinite.
     */
    @Nullable
    Q nearestOrNull(float x, float y, float radius);

    /** Like {@link #nearestOrNull(float, float, float)}, in three dimensions. */
    @Nullable
    Q nearestOrNull(float x, float y, float z, float radius);

    /**
     * The entities in which a component's {@code @Indexed} field has this value, by default in the order of their
     * indices. If only the query's {@code @With} names the component, a system finds them by its {@code @Previous}
     * value.
     *
     * @throws IllegalArgumentException unless the query requires the component, and its field is an integer
     */
    Iterable<Q> where(Class<?> component, long value);

    /** Like {@link #where(Class, long)}, for an enum field. */
    Iterable<Q> where(Class<?> component, Enum<?> value);

    /** Like {@link #where(Class, long)}, for an {@code Entity} field. A component's only relation needs no mark. */
    Iterable<Q> where(Class<?> component, Entity value);
}
