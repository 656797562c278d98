package dev.mecs.runtime.spi;

import java.util.NoSuchElementException;

/**
 * The rows that match a query, from which its generated class makes results. {@link CellSource} explains the numbers.
 *
 * <p>An iteration goes by <i>runs</i> of neighbouring rows. All its state is numbers that the generated iterator holds,
 * so that the JIT can remove the iterator: the stamp under which it began, and a <i>cursor</i> that names a run. The
 * cursor after a run is that one plus the run's length. A run is its length in the high half of a long, and its first
 * location in the low half.
 */
public abstract class Matches {
    /** The cursor after all runs. */
    public static final long END = Long.MAX_VALUE;

    /** A location, shifted right by this, is its page. A method would not be inlined where a loop seldom calls it. */
    public static final int PAGE_SHIFT = 9;

    protected Matches() {}

    /** Where the results find their cells. */
    public abstract CellSource source();

    /** The stamp of a row that has just been found. */
    public abstract long stamp();

    public abstract int count();

    /** The entity's location, or a negative number if it is dead or does not match. */
    public abstract int locate(long entity);

    /** The handle of the entity that a result is about. */
    public abstract long entity(long stamp, long entity, int location);

    /** Begins an iteration, whose first cursor is 0, and gives the object on which to call the methods below. */
    public abstract Matches iterate();

    /** All runs, where they are whole pages that cannot change. Callers do not change the array. */
    public abstract long[] listedRuns();

    /** How many results those have together. If it is negative none are listed, and the iterator must seek them. */
    public abstract int listedCount();

    /** The first cursor from this one on that has a run, or {@link #END}. */
    public abstract long seek(long begun, long cursor);

    /** The run at the cursor that {@link #seek} has just given. */
    public abstract long run(long begun, long cursor);

    /** The stamp to give to the next result. Where runs are listed, this also checks that the call still runs. */
    public abstract long stampOfResult(long begun);

    /** The handle to give to the results of a run. */
    public abstract long handle(long begun, long cursor);

    /** What answers the query's searches. */
    public abstract Searcher searcher();

    /** The failure for going past the end. */
    public abstract NoSuchElementException exhausted();
}
