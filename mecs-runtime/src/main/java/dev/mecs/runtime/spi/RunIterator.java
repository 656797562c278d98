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

    /** How many of the listed runs have been begun. */
    protected int listed;

    protected long cursor;

    /** How many results have been given, and how many at the end of this run. */
    protected int position;

    protected int end;

    // What this run's results are made of. Their location is the position plus the shift.
    protected long stamp;
    protected long entity;
    protected int first;
    protected int shift;

    protected RunIterator(Matches matches, long begun, long[] listedRuns, int listedCount) {
        this.matches = matches;
        this.begun = begun;
        this.listedRuns = listedRuns;
        this.listedCount = listedCount;
        stamp = begun;
    }
}
