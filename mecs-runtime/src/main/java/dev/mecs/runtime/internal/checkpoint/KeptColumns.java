package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Arrays;

/**
 * A heap copy of some columns of one table. Each page has an array that is laid out like the page, so a page in which
 * many rows have changed is copied a column at a time.
 *
 * <p>Each method takes the address at which the columns start in the page.
 */
final class KeptColumns {
    /** Up to this many rows of a page are copied one by one. */
    static final int FEW_ROWS = Long.SIZE;

    private static final byte[] NO_ROWS = {};

    private final Column[] columns;
    private final int rowSize;
    private byte[][] pages = {};
    // By page, the rows that its array has room for.
    private int[] capacities = {};
    private int capacity;

    KeptColumns(Column[] columns, int rowSize) {
        this.columns = columns;
        this.rowSize = rowSize;
    }

    /** About how many more bytes it needs for a table of this many rows. */
    long growthFor(int rows) {
        return (long) Math.max(0, rows - capacity) * rowSize;
    }

    /** Whether it has room for a page's rows. */
    boolean covers(Page page) {
        return page.index() < capacities.length && capacities[page.index()] >= page.size();
    }

    /** Copies all of a page's rows. */
    void keep(Page page, long start) {
        if (!covers(page)) {
            makeRoom(page.index(), page.capacity());
        }
        byte[] bytes = pages[page.index()];
        int kept = capacities[page.index()];
        for (Column column : columns) {
            long cells = start + (long) column.offset() * page.capacity();
            Memory.toArray(cells, bytes, column.offset() * kept, column.width() * page.size());
        }
    }

    private void makeRoom(int index, int rows) {
        int known = pages.length;
        if (index >= known) {
            pages = Arrays.copyOf(pages, Math.max(index + 1, known * 2));
            Arrays.fill(pages, known, pages.length, NO_ROWS);
            capacities = Arrays.copyOf(capacities, pages.length);
        }
        pages[index] = new byte[rows * rowSize];
        capacity += rows - capacities[index];
        capacities[index] = rows;
    }

    /** Copies the first {@code count} of these rows of a page that it covers. */
    void keep(Page page, long start, int[] rows, int count) {
        byte[] bytes = pages[page.index()];
        int kept = capacities[page.index()];
        for (Column column : columns) {
            long cells = start + (long) column.offset() * page.capacity();
            int first = column.offset() * kept;
            if (column.width() == Integer.BYTES) {
                for (int i = 0; i < count; i++) {
                    int at = rows[i] * Integer.BYTES;
                    LittleEndian.putInt(bytes, first + at, Memory.getInt(cells, at));
                }
            } else {
                keepAny(column, cells, bytes, first, rows, count);
            }
        }
    }

    private static void keepAny(Column column, long cells, byte[] bytes, int first, int[] rows, int count) {
        int size = column.size();
        for (int i = 0; i < count; i++) {
            for (int at = rows[i] * column.width(), end = at + column.width(); at < end; at += size) {
                LittleEndian.put(bytes, first + at, size, Memory.get(cells + at, size));
            }
        }
    }

    /** Puts back all the rows of a page that it covers. */
    void goBack(Page page, long start) {
        byte[] bytes = pages[page.index()];
        int kept = capacities[page.index()];
        for (Column column : columns) {
            long cells = start + (long) column.offset() * page.capacity();
            Memory.fromArray(bytes, column.offset() * kept, column.width() * page.size(), cells);
        }
    }

    /** Puts back the first {@code count} of these rows, which are few. Bit i of the result says if the ith differed. */
    long goBack(Page page, long start, int[] rows, int count) {
        byte[] bytes = pages[page.index()];
        int kept = capacities[page.index()];
        long differing = 0;
        for (Column column : columns) {
            long cells = start + (long) column.offset() * page.capacity();
            int first = column.offset() * kept;
            if (column.width() == Integer.BYTES) {
                for (int i = 0; i < count; i++) {
                    int at = rows[i] * Integer.BYTES;
                    int bits = LittleEndian.getInt(bytes, first + at);
                    differing |= (bits != Memory.getInt(cells, at) ? 1L : 0) << i;
                    Memory.putInt(cells, at, bits);
                }
            } else {
                differing |= goBackAny(column, cells, bytes, first, rows, count);
            }
        }
        return differing;
    }

    private static long goBackAny(Column column, long cells, byte[] bytes, int first, int[] rows, int count) {
        int size = column.size();
        long differing = 0;
        for (int i = 0; i < count; i++) {
            for (int at = rows[i] * column.width(), end = at + column.width(); at < end; at += size) {
                long bits = LittleEndian.get(bytes, first + at, size);
                if (bits != Memory.get(cells + at, size)) {
                    Memory.put(cells + at, size, bits);
                    differing |= 1L << i;
                }
            }
        }
        return differing;
    }
}
