package dev.mecs.runtime.spi;

import org.jspecify.annotations.Nullable;

/**
 * Searches one query's entities, for one game method on one thread, or for the host.
 *
 * <p>A search is three numbers, so that an iterator can hold it and the JIT can still remove the iterator. Its
 * <i>kind</i> is a constant of this class, or else the number of an indexed component. Its two arguments are a key and
 * 0, or the bits of x and y and of z and the radius.
 */
public abstract class Searcher {
    /** The kind of a search of a sphere. */
    public static final int WITHIN = -1;

    /** The kind of a search for all entities, in the query's order. */
    public static final int IN_ORDER = -2;

    /** Where an array of results says at which place the newest begin. */
    public static final int START = 0;

    /** Where it says at which place they end. */
    public static final int END = 1;

    protected Searcher() {}

    /** Throws unless the query can be searched in that many dimensions, with that radius. */
    public abstract void checkSphere(int dimensions, float radius);

    /** The kind of a search of this component for a key of that type. It throws if there is none. */
    public abstract int kindOf(@Nullable Class<?> component, Class<?> keyType);

    /** The handle of the nearest entity, or 0. */
    public abstract long nearest(long first, long second);

    /** An array with the results: locations if {@link #isSettled}, and otherwise handles. */
    public abstract long[] find(int kind, long first, long second);

    /** Whether results that were found under that stamp still hold, and always will while the call lasts. */
    public abstract boolean isSettled(long stamp);

    public abstract long stamp();

    /**
     * The first place from {@code at} on whose entity the search would still find, or {@code end}. The high half is
     * where that entity is now.
     */
    public abstract long seek(long begun, int kind, long first, long second, long[] found, int at, int end);

    /** Says that the results in these places are no longer needed. */
    public abstract void release(long begun, long[] found, int start, int end);
}
