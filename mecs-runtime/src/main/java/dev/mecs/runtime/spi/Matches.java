package dev.mecs.runtime.spi;

import dev.mecs.runtime.Entity;

/**
 * The rows that match a query, from which its generated class makes results. {@link CellSource} explains the numbers.
 */
public interface Matches {
    /** One pass over the rows. */
    interface Iteration {
        boolean hasNext();

        /** The next row's location. */
        int next();

        /** The handle to give to the result for the row that {@link #next} gave last. */
        long entity();
    }

    /** The cells of the query's method at this position. */
    CellSource source(int position);

    /** The stamp of a row that has just been found. */
    long stamp();

    int count();

    /** The entity's location, or a negative number if it is dead or does not match. */
    int locate(Entity entity);

    Iteration iterate();

    /** The entity that a result is about. */
    Entity entity(long stamp, long entity, int location);
}
