package dev.mecs.runtime.spi;

/**
 * Where the accessors of one parameter, or of one method of a query, find their cells.
 *
 * <p>A source is reused, but an accessor never is. It is three numbers that never change, so one that is kept shows its
 * own entity or throws. Passing them one by one lets the JIT remove the accessor.
 *
 * <ul>
 *   <li>{@code stamp}: when the row was found. It tells whether the call still runs, and whether rows have moved since
 *   <li>{@code entity}: the handle by which a row that may have moved is found again
 *   <li>{@code location}: the row
 * </ul>
 */
public interface CellSource {
    /** Where the component is for the entity in this row, or a negative number if it, or its parent, has none. */
    int locate(long stamp, long entity, int location);

    /** Like {@link Cells#get}. */
    long get(long stamp, long entity, int location, Column column, int element);

    /** Like {@link Cells#put}. */
    void put(long stamp, long entity, int location, Column column, int element, long bits);
}
