package dev.mecs.runtime.spi;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import org.jspecify.annotations.Nullable;

/** What every generated {@code EntityQuery} shares. A subclass has all that makes a result, for the JIT's sake. */
public abstract class QueryBase<Q> implements EntityQuery<Q> {
    protected final Matches matches;

    protected QueryBase(Matches matches) {
        this.matches = matches;
    }

    /** A search that is made anew for each iteration. Only a query that can be searched overrides this. */
    protected Iterable<Q> search(int kind, long first, long second) {
        throw new IllegalStateException("A component has changed since this query was compiled. Rebuild the game.");
    }

    @Override
    public final int count() {
        return matches.count();
    }

    @Override
    public final Iterable<Q> within(float x, float y, float radius) {
        Values.profiled(matches).searcher().checkSphere(2, radius);
        return search(Searcher.WITHIN, pair(x, y), pair(0, radius));
    }

    @Override
    public final Iterable<Q> within(float x, float y, float z, float radius) {
        Values.profiled(matches).searcher().checkSphere(3, radius);
        return search(Searcher.WITHIN, pair(x, y), pair(z, radius));
    }

    private static long pair(float high, float low) {
        return (long) Float.floatToRawIntBits(high) << Integer.SIZE
                | Integer.toUnsignedLong(Float.floatToRawIntBits(low));
    }

    @Override
    public final @Nullable Q nearestOrNull(float x, float y, float radius) {
        return findOrNull(Entity.fromBits(nearest(2, x, y, 0, radius)));
    }

    @Override
    public final @Nullable Q nearestOrNull(float x, float y, float z, float radius) {
        return findOrNull(Entity.fromBits(nearest(3, x, y, z, radius)));
    }

    private long nearest(int dimensions, float x, float y, float z, float radius) {
        Searcher searcher = Values.profiled(matches).searcher();
        searcher.checkSphere(dimensions, radius);
        return searcher.nearest(pair(x, y), pair(z, radius));
    }

    @Override
    public final Iterable<Q> where(Class<?> component, long value) {
        return search(kindOf(component, long.class), value, 0);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // A column holds the ordinal.
    public final Iterable<Q> where(Class<?> component, Enum<?> value) {
        Values.checkPresent(value, "The constant to look for");
        return search(kindOf(component, value.getDeclaringClass()), value.ordinal(), 0);
    }

    @Override
    public final Iterable<Q> where(Class<?> component, Entity value) {
        return search(kindOf(component, Entity.class), Values.bitsOf(value), 0);
    }

    private int kindOf(Class<?> component, Class<?> keyType) {
        return Values.profiled(matches).searcher().kindOf(component, keyType);
    }
}
