package dev.mecs.runtime.spi;

import java.util.NoSuchElementException;

/**
 * The rows that match a query, from which its generated class makes results. {@link CellSource} explains the numbers.
 *
 * <p>An iteration goes by <i>runs</i> of neighbouring rows. All its state is numbers that the generated iterator holds,
 * so that the JIT can remove the iterator: the stamp under which it began, and a <i>cursor</i> that names a run. The
 * cursor after a run is that one plus the run's length.
 */
public abstract class Matches {
    protected Matches() {}

    /** Where the results find their cells. */
    public abstract CellSource source();

    /** The stamp of a row that has just been found. */
    public abstract long stamp();

    /** Whether the rows that were found under that stamp are still where they were. */
    public abstract boolean isCurrent(long stamp);

    public abstract int count();

    /** The entity's location, or a negative number if it is dead or does not match. */
    public abstract int locate(long entity);

    /** The handle of the entity that a result is about. */
    public abstract long entity(long stamp, long entity, int location);

    /** Begins an iteration, whose first cursor is 0, and gives the object on which to call the three methods below. */
    public abstract Matches iterate();

    /** The first cursor from this one on that has a run, or that is past the end. */
    public abstract long seek(long begun, long cursor);

    /** A run's length in the high half, which is 0 past the end, and its first location in the low half. */
    public abstract long run(long begun, long cursor);

    /** The stamp to give to the results of a run that has just been found. */
    public abstract long stampOfRun(long begun);

    /** The handle to give to the results of a run. */
    public abstract long handle(long begun, long cursor);

    /** What answers the query's searches. */
    public abstract Searcher searcher();

    /** The failure for going past the end. */
    public abstract NoSuchElementException exhausted();
}
