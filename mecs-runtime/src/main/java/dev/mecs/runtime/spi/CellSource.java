package dev.mecs.runtime.spi;

/**
 * Where the direct accessors of a method's parameters, or of a query's results, find their cells. Values travel as
 * their bits, sign-extended.
 *
 * <p>An accessor is a few numbers, so one that is kept shows its own entity or throws. Passing them one by one lets the
 * JIT remove the accessor.
 *
 * <ul>
 *   <li>{@code term}: the position of its parameter, or of its method in the query
 *   <li>{@code stamp}: when the row was found. It tells whether the call still runs, and whether rows have moved since
 *   <li>{@code entity}: the handle by which a row that may have moved is found again. It may be 0 where none can move
 *   <li>{@code page}: the page of the row, which only {@link #getWord} takes
 *   <li>{@code location}: the row, or where a message is in its queue
 * </ul>
 */
public abstract class CellSource {
    protected CellSource() {}

    /** Where the component is for the entity in this row, or a negative number if it, or its parent, has none. */
    public abstract int locate(int term, long stamp, long entity, int location);

    /** Reads one element of a column. */
    public abstract long get(int term, long stamp, long entity, int location, Column column, int element);

    /** Writes one element of a column. An equal value is no change. */
    public abstract void put(int term, long stamp, long entity, int location, Column column, int element, long bits);

    /**
     * Reads a column of one int or float, by its offset in the record. Those are most fields, and the JIT inlines only
     * so many bytes into one method, so they have a shorter way than {@link #get}.
     *
     * @param page the location's page. An iteration finds it once for a whole run
     */
    public abstract int getWord(int term, long stamp, long entity, int page, int location, int offset);

    /** The same for {@link #put}. */
    public abstract void putWord(int term, long stamp, long entity, int location, int offset, int bits);
}
