package dev.mecs.runtime.spi;

/**
 * The base of a generated accessor that reads and writes a record where it is stored. {@link CellSource} explains its
 * numbers.
 *
 * <p>A query makes a new one for each result. A parameter's is moved from call to call, unless the method has somewhere
 * to keep it. Its methods take three arguments, so no field of a user's record can clash with them.
 */
public abstract class DirectAccessor {
    protected final CellSource source;
    protected final int term;
    protected long stamp;
    protected long entity;
    protected int first;
    protected int location;

    protected DirectAccessor(CellSource source, int term, long stamp, long entity, int first, int location) {
        this.source = source;
        this.term = term;
        this.stamp = stamp;
        this.entity = entity;
        this.first = first;
        this.location = location;
    }

    /** Moves to a row that has the record. */
    public final void moveTo(long newStamp, long newEntity, int newLocation) {
        stamp = newStamp;
        entity = newEntity;
        first = newLocation;
        location = newLocation;
    }

    /** Moves to the singleton, or to the component of a row or of its parent. Returns whether there is one. */
    public final boolean find(long newStamp, long newEntity, int row) {
        moveTo(newStamp, newEntity, source.locate(term, newStamp, newEntity, row));
        return location >= 0;
    }
}
