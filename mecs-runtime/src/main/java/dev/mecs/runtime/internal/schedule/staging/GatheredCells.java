package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;

/**
 * Copies single rows of one table between their pages and the staging arrays.
 *
 * <p>Each row's address is found once, as its <i>cell</i>, from which every column lies at a distance that is the same
 * for all rows. So the loops do little but load and store, and the processor waits for many cache misses at once. Two
 * neighbouring columns of ints or of floats share a loop.
 *
 * <p>{@link #load} and {@link #store} each have over 325 bytes, so the JIT never inlines them, and for that they each
 * keep their own copy of the outer loops. Inlined into a large caller, they could be where the JIT reaches its limit
 * for one compilation. It would then leave calls in the inner loops, and a tick would take half as long again.
 */
final class GatheredCells {
    private static final int WORD = Integer.BYTES;

    private final int[] locations;
    private final long[] cells = new long[Page.ROWS];
    // Pairs of a first row and an end, between which Memory.isAnchor holds for the first cell and each other. Rows
    // without a cell are in none.
    private final int[] runs = new int[2 * Page.ROWS];
    private int runsEnd;
    private int rows;
    // Where the column that the cells point into begins, in the first row's page. It is 0 while they point into a
    // toggled component's blocks.
    private long origin;

    /** It shares the array of the block's locations, which {@link #select} fills. */
    GatheredCells(int[] locations) {
        this.locations = locations;
    }

    void select(Table table, int[] tableRows, int from, int count) {
        table.find(tableRows, from, count, locations, cells);
        rows = count;
        origin = cells[0] - (long) Page.rowOf(locations[0]) * WORD;
        findRuns();
    }

    /** Loads some columns of a set. */
    void load(ColumnSet columnSet, StagedColumn[] columns) {
        long place = pointAt(columnSet);
        long[] all = cells;
        for (int number = 0; place != 0 && number < columns.length; number++) {
            StagedColumn column = columns[number];
            if (sharesLoopWithNext(columns, number)) number++;
            // A column that is alone stands in for the second.
            StagedColumn second = columns[number];
            int distance = distanceTo(place, column);
            int toSecond = distanceTo(place, second);
            int start = column.start;
            int secondStart = second.start;
            for (int run = 0; run < runsEnd; run += 2) {
                int end = runs[run + 1];
                long anchor = all[runs[run]];
                if (!column.word) {
                    for (int row = runs[run]; row < end; row++) column.loadRow(row, address(row, distance, column));
                } else if (column.array instanceof float[] floats) {
                    for (int row = runs[run]; row < end; row++) {
                        long cell = all[row];
                        floats[start + row] = Float.intBitsToFloat(Memory.getInt(anchor, cell, distance));
                        floats[secondStart + row] = Float.intBitsToFloat(Memory.getInt(anchor, cell, toSecond));
                    }
                } else if (column.array instanceof int[] ints) {
                    for (int row = runs[run]; row < end; row++) {
                        long cell = all[row];
                        ints[start + row] = Memory.getInt(anchor, cell, distance);
                        ints[secondStart + row] = Memory.getInt(anchor, cell, toSecond);
                    }
                }
            }
        }
    }

    /** The reverse, which sets the flag of each row that changes to 1. */
    void store(ColumnSet columnSet, StagedColumn[] columns, byte[] changed) {
        long place = pointAt(columnSet);
        long[] all = cells;
        for (int number = 0; place != 0 && number < columns.length; number++) {
            StagedColumn column = columns[number];
            if (sharesLoopWithNext(columns, number)) number++;
            StagedColumn second = columns[number];
            int distance = distanceTo(place, column);
            int toSecond = distanceTo(place, second);
            int start = column.start;
            int secondStart = second.start;
            for (int run = 0; run < runsEnd; run += 2) {
                int end = runs[run + 1];
                long anchor = all[runs[run]];
                if (!column.word) {
                    for (int row = runs[run]; row < end; row++) {
                        storeAlone(column, row, distance, changed);
                    }
                } else if (column.array instanceof float[] floats) {
                    for (int row = runs[run]; row < end; row++) {
                        long cell = all[row];
                        float value = floats[start + row];
                        float secondValue = floats[secondStart + row];
                        // The sum is a NaN if either is. One NaN does not replace another.
                        if (Float.isNaN(value + secondValue)) {
                            storeAlone(column, row, distance, changed);
                            storeAlone(second, row, toSecond, changed);
                        } else if ((swap(anchor, cell, distance, Float.floatToRawIntBits(value))
                                        | swap(anchor, cell, toSecond, Float.floatToRawIntBits(secondValue)))
                                != 0) {
                            changed[row] = 1;
                        }
                    }
                } else if (column.array instanceof int[] ints) {
                    for (int row = runs[run]; row < end; row++) {
                        long cell = all[row];
                        int differences = swap(anchor, cell, distance, ints[start + row]);
                        differences |= swap(anchor, cell, toSecond, ints[secondStart + row]);
                        if (differences != 0) changed[row] = 1;
                    }
                }
            }
        }
    }

    private void storeAlone(StagedColumn column, int row, int distance, byte[] changed) {
        if (column.storeRow(row, address(row, distance, column))) changed[row] = 1;
    }

    /** Stores a word, and gives the bits in which it differs from the old one. */
    private static int swap(long anchor, long cell, int distance, int bits) {
        return bits ^ Memory.swapInt(anchor, cell, distance, bits);
    }

    private static boolean sharesLoopWithNext(StagedColumn[] columns, int number) {
        return number + 1 < columns.length
                && columns[number].word
                && columns[number + 1].word
                && columns[number].array == columns[number + 1].array;
    }

    /** How far a column lies from the cells, given the place that {@link #pointAt} last gave. */
    private int distanceTo(long place, StagedColumn column) {
        return (int) (column.address(place) - (origin == 0 ? ColumnSet.startOf(place) : origin));
    }

    /** Where a row is in a column of any width. */
    private long address(int row, int distance, StagedColumn column) {
        return cells[row] + distance + (long) Page.rowOf(locations[row]) * (column.width() - WORD);
    }

    private void findRuns() {
        runsEnd = 0;
        for (int row = 0; row < rows; ) {
            long anchor = cells[row];
            int first = row++;
            if (anchor == 0) continue;
            while (row < rows && Memory.isAnchor(anchor, cells[row])) row++;
            runs[runsEnd++] = first;
            runs[runsEnd++] = row;
        }
    }

    /**
     * Makes the cells serve for some columns.
     *
     * @return their place in the first of the rows' pages that has them, or 0. All of those pages have one capacity
     */
    private long pointAt(ColumnSet columnSet) {
        // The columns that are not toggled lie at the same distances from each other in each page.
        long place = columnSet.placeIn(locations[0] >>> Page.SHIFT);
        if (!columnSet.isToggled() && (origin != 0 || place == 0)) return place;
        for (int row = 0; row < rows; row++) {
            long inPage = columnSet.placeIn(locations[row] >>> Page.SHIFT);
            cells[row] = inPage == 0 ? 0 : ColumnSet.startOf(inPage) + (long) Page.rowOf(locations[row]) * WORD;
            if (place == 0) place = inPage;
        }
        origin = columnSet.isToggled() ? 0 : cells[0] - (long) Page.rowOf(locations[0]) * WORD;
        findRuns();
        return place;
    }
}
