package dev.mecs.runtime.spi;

/**
 * The state of a query's generated iterator, which {@link Matches} explains. The code is in the subclass, so that the
 * JIT sees only the branches that this query takes.
 */
public abstract class RunIterator {
    protected final Matches matches;
    protected final long begun;
    protected final long[] listedRuns;
    protected final int listedCount;

    /** Where runs are listed, the place of the next in that list. */
    protected long cursor;

    /** This run's page. */
    protected int page;

    /** What to add to a position in this run, to get its location. */
    protected int toLocation;

    /** How many results have been given. */
    protected int position;

    /** The position at the end of this run. */
    protected int end;

    /** The handle that this run's results get. */
    protected long entity;

    protected RunIterator(Matches matches, long begun, long[] listedRuns, int listedCount) {
        this.matches = matches;
        this.begun = begun;
        this.listedRuns = listedRuns;
        this.listedCount = listedCount;
    }

    /**
     * Goes to a result, and gives its location. It stores all five each time, since JDK 17 often fails to remove an
     * iterator that has a field which only some rounds of the loop store.
     */
    protected final int moveTo(long newCursor, int newPage, int newToLocation, int newPosition, int newEnd) {
        cursor = newCursor;
        page = newPage;
        toLocation = newToLocation;
        position = newPosition;
        end = newEnd;
        return newToLocation + newPosition;
    }
}
