package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import org.jspecify.annotations.Nullable;

/**
 * Where a row goes when a component is added or removed, and which columns it takes along. It is cached, since the same
 * moves repeat. An edge from a table to itself fills the gap that a removed row leaves.
 */
public final class TableEdge {
    /** For tables that do not differ by exactly one type. */
    static final int NO_TYPE = -1;

    // Enough for any offset in a row.
    private static final int BITS = 20;
    private static final int MASK = (1 << BITS) - 1;

    // The column of entity slots, which comes first in every page.
    private static final long SLOTS = (long) Integer.BYTES << (2 * BITS);
    private static final long[] NO_COLUMNS = {};

    private final Table target;
    private final int difference;

    // For each column: its width, its offset in the target's row, and in the source's, in one number.
    // Most columns are four bytes wide, and those have a list and a loop of their own.
    private final long[] words;
    private final long[] others;

    // The same for the columns that the target lacks.
    private final long[] left;

    /** The rows that a run's entities leave, in order. A cell is where a row is in its page's first column. */
    static final class Holes {
        static final int MOST = 128;

        private final long[] cells = new long[MOST];
        private final int[] rows = new int[MOST];

        /** Scratch for finding the holes: the entity slots of the last rows, as if those so far were filled. */
        final int[] slots = new int[MOST];

        /** Of every cell. See {@link Memory#isAnchor}. */
        long anchor;

        void note(int number, long cell, int row) {
            cells[number] = cell;
            rows[number] = row;
        }
    }

    TableEdge(Table source, Table target) {
        this.target = target;
        difference = onlyDifference(source, target);
        LongList ofWords = new LongList();
        LongList ofOthers = new LongList();
        LongList ofLeft = new LongList();
        for (TableColumns from : source.inlineColumns()) {
            TableColumns to = target.find(from.columnSet());
            for (Column column : from.columnSet().columns()) {
                long packed = (long) column.width() << (2 * BITS)
                        | (long) (to == null ? 0 : to.offset() + column.offset()) << BITS
                        | (from.offset() + column.offset());
                (to == null ? ofLeft : column.width() == Integer.BYTES ? ofWords : ofOthers).add(packed);
            }
        }
        words = ofWords.toArray();
        others = ofOthers.toArray();
        left = ofLeft.size() == 0 ? NO_COLUMNS : ofLeft.toArray();
    }

    private static int onlyDifference(Table source, Table target) {
        int count = 0;
        int last = NO_TYPE;
        for (Table table : new Table[] {source, target}) {
            for (int type : table.types()) {
                if (source.has(type) != target.has(type)) {
                    count++;
                    last = type;
                }
            }
        }
        return count == 1 ? last : NO_TYPE;
    }

    public Table target() {
        return target;
    }

    /** Whether this is the one type that the row gains or loses, and the target is still there. */
    boolean leadsBy(int type) {
        return difference == type && !target.isDropped();
    }

    /**
     * Copies some rows, with their entity slots, to neighbouring ones of a page, or nowhere. After each, the table's
     * last row fills the hole.
     *
     * @param last the table's last page, which still counts those rows
     */
    void copyRun(Holes holes, int count, Page last, @Nullable Page to, int toRow) {
        copyRun(SLOTS, holes, count, last, to, toRow);
        for (long column : words) copyRun(column, holes, count, last, to, toRow);
        for (long column : others) copyRun(column, holes, count, last, to, toRow);
        for (long column : left) copyRun(column, holes, count, last, null, 0);
    }

    private static void copyRun(long column, Holes holes, int count, Page last, @Nullable Page to, int toRow) {
        int width = (int) (column >>> (2 * BITS));
        // All pages of a table have one capacity.
        int start = ((int) column & MASK) * last.capacity();
        long fillers = last.address() + (start + (last.size() - count) * width);
        long moved = to == null ? 0 : to.address() + (((int) (column >>> BITS) & MASK) * to.capacity() + toRow * width);
        if (width != Integer.BYTES) {
            copyCells(holes, start, count, fillers, moved, width);
        } else if (to == null) {
            fillWords(holes.anchor, holes.cells, start, count, fillers);
        } else {
            moveWords(holes.anchor, holes.cells, start, count, fillers, moved);
        }
    }

    private static void fillWords(long anchor, long[] cells, int start, int count, long fillers) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(anchor, cells[i], start, Memory.getInt(fillers, (count - 1 - i) * Integer.BYTES));
        }
    }

    private static void moveWords(long anchor, long[] cells, int start, int count, long fillers, long moved) {
        for (int i = 0; i < count; i++) {
            int filler = Memory.getInt(fillers, (count - 1 - i) * Integer.BYTES);
            Memory.putInt(moved, i * Integer.BYTES, Memory.swapInt(anchor, cells[i], start, filler));
        }
    }

    private static void copyCells(Holes holes, int start, int count, long fillers, long moved, int width) {
        for (int i = 0; i < count; i++) {
            long hole = holes.cells[i] + start + (long) holes.rows[i] * (width - Integer.BYTES);
            if (moved != 0) Memory.copy(hole, moved + (long) i * width, width);
            Memory.copy(fillers + (long) (count - 1 - i) * width, hole, width);
        }
    }

    void copy(Page from, int row, Page to, int toRow) {
        long source = from.address();
        long destination = to.address();
        int capacity = from.capacity();
        int toCapacity = to.capacity();
        long word = source + (long) row * Integer.BYTES;
        long toWord = destination + (long) toRow * Integer.BYTES;
        for (long column : words) {
            int bits = Memory.getInt(word, ((int) column & MASK) * capacity);
            Memory.putInt(toWord, ((int) (column >>> BITS) & MASK) * toCapacity, bits);
        }
        for (long column : others) {
            int width = (int) (column >>> (2 * BITS));
            long cell = source + (((int) column & MASK) * capacity + row * width);
            long toCell = destination + (((int) (column >>> BITS) & MASK) * toCapacity + toRow * width);
            Memory.copy(cell, toCell, width);
        }
    }
}
