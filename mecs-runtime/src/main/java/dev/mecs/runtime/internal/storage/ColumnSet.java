package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.DirtyTables;
import dev.mecs.runtime.internal.change.Presence;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns that hold one component, a column for each scalar field, in every table that has the component.
 *
 * <p>Each component has a set for its values. It gets further sets, which move with the row, when something needs a
 * copy or a flag: {@code @Previous}, {@code @Interpolated} or an observer.
 */
public final class ColumnSet {
    private static final int CAPACITY_BITS = Page.SHIFT + 1;
    private static final int CAPACITY_MASK = (1 << CAPACITY_BITS) - 1;
    private static final long[] NO_PLACES = {};
    private static final TableColumns[] NO_MARKS = {};
    private static final short[] NO_COUNTS = {};

    private final int id;
    private final int type;
    private final Column[] columns;
    private final int size;
    private final boolean allWords;
    private final @Nullable Presence presence;

    // By page id: where the columns start in that page, or 0 if it has none. The lowest ten bits are the page's
    // capacity, and the address, which must fit 53 bits, is above them. So one load finds any cell.
    private long[] places = NO_PLACES;

    // By page id: the dirty rows of its table, and how many rows a system has rewritten whose step has yet to mark
    // them.
    private @Nullable TableColumns[] marks = NO_MARKS;
    private short[] rewritten = NO_COUNTS;

    private final DirtyTables dirtyTables = new DirtyTables();
    private @Nullable LocationMarks directWrites;

    ColumnSet(int id, int type, Column[] columns, @Nullable Presence presence) {
        this.presence = presence;
        this.id = id;
        this.type = type;
        this.columns = columns;
        int bytes = 0;
        boolean words = true;
        for (Column column : columns) {
            bytes += column.width();
            words &= column.size() == Integer.BYTES && column.count() == 1;
        }
        this.size = bytes;
        allWords = words;
    }

    public int id() {
        return id;
    }

    /** The component's number in the type registry. */
    public int type() {
        return type;
    }

    /** The columns. Callers do not change the array. */
    public Column[] columns() {
        return columns;
    }

    public int size() {
        return size;
    }

    /** Whether these are a component's values, and no copy or flag. */
    public boolean holdsValues() {
        return id == type;
    }

    public boolean isToggled() {
        return presence != null;
    }

    @Nullable
    public Presence presence() {
        return presence;
    }

    void place(Page page, long start, int capacity) {
        int pageId = page.id();
        if (pageId >= places.length) {
            int length = pageId + 1 + pageId / 4;
            rewritten = Arrays.copyOf(rewritten, length);
            marks = Arrays.copyOf(marks, length);
            places = Arrays.copyOf(places, length);
        }
        marks[pageId] = page.tableColumns(id);
        if (directWrites != null) directWrites.ensurePages(places.length);
        places[pageId] = start << CAPACITY_BITS | capacity;
    }

    void displace(int pageId) {
        if (pageId < places.length) {
            places[pageId] = 0;
            marks[pageId] = null;
        }
    }

    /** Whether a page has these columns. If the component is toggled, only some of its rows may use them. */
    public boolean isIn(int pageId) {
        return pageId < places.length && places[pageId] != 0;
    }

    /** Whether the entity in this row has the component. */
    public boolean isAt(int location) {
        return presence == null ? isIn(location >>> Page.SHIFT) : presence.has(location);
    }

    /** In a page that has these columns, a bit for each of the 64 rows around a location that has the component. */
    public long rowsAround(int location) {
        return presence == null ? -1 : presence.word(location);
    }

    /** Where the first column begins in a page that has these columns. */
    public long start(int pageId) {
        return startOf(places[pageId]);
    }

    /** The place of these columns in a row's page, which has them, for {@link #startOf} and {@link #columnIn}. */
    public long placeOf(int location) {
        return places[location >>> Page.SHIFT];
    }

    /** The same in any page. It is 0 if the page lacks these columns. */
    public long placeIn(int pageId) {
        return pageId < places.length ? places[pageId] : 0;
    }

    public static long startOf(long place) {
        return place >> CAPACITY_BITS;
    }

    /** Where a column begins, given its offset in a record. */
    public static long columnIn(long place, int offset) {
        return startOf(place) + (place & CAPACITY_MASK) * offset;
    }

    /** Where a row's first element of a column is. Its page has these columns. */
    public long address(int location, Column column) {
        return columnIn(placeOf(location), column.offset()) + (long) Page.rowOf(location) * column.width();
    }

    /** Reads a column of one int or float in a row that has the component, by its offset in a record. */
    public int getWord(int location, int offset) {
        return getWord(location >>> Page.SHIFT, location, offset);
    }

    /** The same, for a loop that keeps the location's page for many rows. */
    public int getWord(int pageId, int location, int offset) {
        long place = places[pageId];
        return Memory.getIntAt(startOf(place), columnIn(place, offset), Page.rowOf(location));
    }

    /** Fills a row's cells from a record's bytes, without marking the row. */
    public void initialise(int location, byte[] bytes, int at) {
        long place = placeOf(location);
        for (int offset = 0; allWords && offset < size; offset += Integer.BYTES) {
            int bits = LittleEndian.getInt(bytes, at + offset);
            Memory.putInt(startOf(place), columnIn(place, offset), Page.rowOf(location) * Integer.BYTES, bits);
        }
        if (!allWords) initialise(location, 1, bytes, at, 0);
    }

    /** The same for neighbouring rows of a page, from evenly spaced records. It goes column by column. */
    public void initialise(int location, int rows, byte[] bytes, int at, int stride) {
        for (Column column : columns) {
            initialise(address(location, column), column, rows, bytes, at + column.offset(), stride);
        }
    }

    private static void initialise(long cells, Column column, int rows, byte[] bytes, int start, int stride) {
        if (column.size() == Integer.BYTES && column.count() == 1) {
            for (int i = 0, at = start; i < rows; i++, at += stride) {
                Memory.putInt(cells, i * Integer.BYTES, LittleEndian.getInt(bytes, at));
            }
            return;
        }
        for (int i = 0; i < rows; i++) {
            for (int done = 0; done < column.width(); done += column.size()) {
                long bits = LittleEndian.get(bytes, start + i * stride + done, column.size());
                Memory.put(cells + (long) i * column.width() + done, column.size(), bits);
            }
        }
    }

    /** Writes a column of one int or float, and says whether it differed. The caller marks the row. */
    public boolean putWord(int location, int offset, int bits) {
        long place = placeOf(location);
        return Memory.swapIntAt(startOf(place), columnIn(place, offset), Page.rowOf(location), bits) != bits;
    }

    /** Reads an element of any column, in a row that has the component. */
    public long get(int location, Column column, int element) {
        return Memory.get(address(location, column) + (long) element * column.size(), column.size());
    }

    /** Writes such an element, and says whether it differed. All NaNs are equal. The caller marks the row. */
    public boolean put(int location, Column column, int element, long bits) {
        long cell = address(location, column) + (long) element * column.size();
        long old = Memory.get(cell, column.size());
        if (old == bits || column.scalar().canonical(old) == bits) {
            return false;
        }
        Memory.put(cell, column.size(), bits);
        return true;
    }

    /** Copies a row's value to a record's bytes, with one bit pattern for all NaNs. */
    public void export(int location, byte[] bytes, int at) {
        for (Column column : columns) {
            for (int element = 0; element < column.count(); element++) {
                long bits = column.scalar().canonical(get(location, column, element));
                LittleEndian.put(bytes, at + column.offset() + element * column.size(), column.size(), bits);
            }
        }
    }

    /** Writes a record's bytes to a row, and says whether they differed. The caller marks the row. */
    public boolean replace(int location, byte[] bytes, int at) {
        boolean changed = false;
        for (Column column : columns) {
            for (int element = 0; element < column.count(); element++) {
                long bits = LittleEndian.get(bytes, at + column.offset() + element * column.size(), column.size());
                changed |= put(location, column, element, bits);
            }
        }
        return changed;
    }

    void copyRow(int from, int to) {
        for (Column column : columns) {
            Memory.copy(address(from, column), address(to, column), column.width());
        }
    }

    /** Copies all of a page's columns to a block with at least as many rows. */
    void copyColumns(long from, int capacity, long to, int newCapacity) {
        for (Column column : columns) {
            long offset = column.offset();
            Memory.copy(from + offset * capacity, to + offset * newCapacity, column.width() * capacity);
        }
    }

    /** Notes that all of a page's rows count as changed. It is cheaper than finding them, and any thread may do it. */
    public void noteRewritten(int pageId, int rows) {
        rewritten[pageId] = (short) rows;
    }

    /** Whether {@link #noteRewritten} has been called for a page since it was last merged. */
    public boolean isRewritten(int pageId) {
        return pageId < rewritten.length && rewritten[pageId] != 0;
    }

    void forgetRewritten() {
        Arrays.fill(rewritten, (short) 0);
    }

    /**
     * Drops the note that a page was rewritten, if its table has no follower but the writer's own cursor. Such a page
     * has no marks, so it then needs no {@link #mergeDirtyRows}.
     *
     * @return whether it did
     */
    public boolean forgetIfUnshared(int pageId) {
        if (!isRewritten(pageId) || marksIn(pageId).isShared()) return false;
        rewritten[pageId] = 0;
        return true;
    }

    /** The dirty rows of the table of a page that has these columns. */
    public TableColumns marksIn(int pageId) {
        return Objects.requireNonNull(marks[pageId]);
    }

    /**
     * Takes in what a system's workers have marked or rewritten in any page. The caller then calls {@link #publish}. A
     * small table's followers hear at once, so no worker may still be running.
     *
     * @param index the page's place in its table
     */
    public void mergeDirtyRows(int pageId, int index) {
        TableColumns inTable = pageId < marks.length ? marks[pageId] : null;
        if (inTable == null) return;
        int rows = rewritten[pageId];
        if (rows > 0) {
            rewritten[pageId] = 0;
            inTable.addPage(index, rows);
        }
        if (rows > 0 || inTable.updateSummary(index, RowSet.ONE_PAGE)) {
            // A small table has no other page to wait for.
            if (inTable.isSmall()) inTable.publish();
            else dirtyTables.add(inTable);
        }
    }

    /** Where direct accessors mark the rows that they change. Only a set that has such writers pays for it. */
    public LocationMarks directWrites(Store store) {
        if (directWrites == null) {
            LocationMarks made = new LocationMarks(store, this);
            made.ensurePages(places.length);
            directWrites = made;
        }
        return directWrites;
    }

    /** Marks those of the 64 rows around one whose bits are set. */
    void mark(Page page, int tableRow, long bits) {
        TableColumns inTable = page.tableColumns(id);
        if (inTable != null) inTable.markWord(tableRow, bits);
    }

    DirtyTables dirtyTables() {
        return dirtyTables;
    }

    /** Tells the cursors which rows have changed since the last call. */
    public void publish() {
        flush(true);
    }

    /** Forgets what has changed since the last {@link #publish}, for a caller that has undone it. */
    public void forgetChanges() {
        flush(false);
    }

    private void flush(boolean tellFollowers) {
        if (directWrites != null) directWrites.drain();
        dirtyTables.flush(tellFollowers);
    }
}
