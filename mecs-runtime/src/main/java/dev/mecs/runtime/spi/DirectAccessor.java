package dev.mecs.runtime.spi;

/**
 * The base of a generated accessor that reads and writes a record where it is stored. {@link CellSource} explains its
 * numbers.
 *
 * <p>A query makes a new one for each result. A parameter's is moved from call to call, unless the method has somewhere
 * to keep it. No method here has a signature that a field of a user's record could give to its accessor.
 */
public abstract class DirectAccessor {
    protected final CellSource source;
    protected final int term;
    protected long stamp;
    protected long entity;
    protected int page;
    protected int location;

    protected DirectAccessor(CellSource source, int term, long stamp, long entity, int page, int location) {
        this.source = source;
        this.term = term;
        this.stamp = stamp;
        this.entity = entity;
        this.page = page;
        this.location = location;
    }

    /** Readies a parameter's accessor for a run of its loop. */
    public static void begin(DirectAccessor accessor, long stamp, long entity) {
        accessor.stamp = stamp;
        accessor.entity = entity;
    }

    /** Moves to a row that has the record. */
    public static void moveTo(DirectAccessor accessor, int location) {
        accessor.page = location >>> Matches.PAGE_SHIFT;
        accessor.location = location;
    }

    /** Moves to a record in a frame, which lies in no page. */
    public static void moveToRecord(DirectAccessor accessor, int start) {
        accessor.location = start;
    }

    /** Moves to the singleton, or to the component of a row or of its parent. Returns whether there is one. */
    public static boolean find(DirectAccessor accessor, int row) {
        moveTo(accessor, accessor.source.locate(accessor.term, accessor.stamp, accessor.entity, row));
        return accessor.location >= 0;
    }
}
