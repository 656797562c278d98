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

    private static final long[] NO_COLUMNS = {};

    private final Table target;
    private final int difference;

    // For each column: its width, its offset in the target's row, and in the source's, in one number.
    // Most columns are four bytes wide, and those have a list and a loop of their own.
    private final long[] words;
    private final long[] others;

    // The same for the columns that the target lacks.
    private final long[] left;

    /**
     * The rows of a run that leave one table, in order, each with the last row that then fills its hole. A cell is
     * where a row would be in a column of four bytes at the start of its page.
     */
    static final class Run {
        static final int MAX_ROWS = 64;

        private final long[] holeCells = new long[MAX_ROWS];
        private final long[] fillerCells = new long[MAX_ROWS];
        private final int[] holeRows = new int[MAX_ROWS];
        private final int[] fillerRows = new int[MAX_ROWS];

        /** Of every page of that table. */
        int capacity;

        void note(int number, Page hole, int holeRow, Page filler, int fillerRow) {
            holeCells[number] = hole.address() + (long) holeRow * Integer.BYTES;
            fillerCells[number] = filler.address() + (long) fillerRow * Integer.BYTES;
            holeRows[number] = holeRow;
            fillerRows[number] = fillerRow;
        }

        /** Copies a column of four bytes to the cells from {@code to} on, unless that is 0, and fills the holes. */
        private void copyWords(int offset, int count, long to) {
            int start = offset * capacity;
            for (int i = 0; i < count; i++) {
                long hole = holeCells[i];
                if (to != 0) Memory.putInt(to, i * Integer.BYTES, Memory.getInt(hole, start));
                Memory.putInt(hole, start, Memory.getInt(fillerCells[i], start));
            }
        }

        /** The same for any width. */
        private void copy(int offset, int width, int count, long to) {
            long start = (long) offset * capacity;
            for (int i = 0; i < count; i++) {
                long hole = holeCells[i] + start + (long) holeRows[i] * (width - Integer.BYTES);
                if (to != 0) Memory.copy(hole, to + (long) i * width, width);
                Memory.copy(fillerCells[i] + start + (long) fillerRows[i] * (width - Integer.BYTES), hole, width);
            }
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

    /** Copies a run's rows to neighbouring ones of a page, or nowhere, and fills their holes. */
    void copyRun(Run run, int count, @Nullable Page to, int toRow) {
        for (long column : words) copyRun(column, run, count, to, toRow);
        for (long column : others) copyRun(column, run, count, to, toRow);
        for (long column : left) copyRun(column, run, count, null, 0);
    }

    private static void copyRun(long column, Run run, int count, @Nullable Page to, int toRow) {
        int width = (int) (column >>> (2 * BITS));
        long cells = to == null ? 0 : to.address() + (((int) (column >>> BITS) & MASK) * to.capacity() + toRow * width);
        if (width == Integer.BYTES) run.copyWords((int) column & MASK, count, cells);
        else run.copy((int) column & MASK, width, count, cells);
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
