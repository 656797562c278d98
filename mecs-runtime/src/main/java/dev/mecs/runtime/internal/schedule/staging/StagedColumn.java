package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * Copies one column between pages and its place in a staging array. Positions count scalars from the column's start.
 * Callers pass at most a block's worth of rows, for which the array has room.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index the arrays.
final class StagedColumn {
    private static final int WORD = Integer.BYTES;
    private static final int SAMPLES = 32;

    // A sample that differs scores this much, and one that does not loses a point: a fifth must differ to break even.
    private static final int HIT = 4;
    private static final int MANY = 3 * HIT;
    private static final int FEW = -2 * HIT;

    /** Where it begins in its array. */
    final int start;

    /** Whether it is one int or float a row. Most columns are, so those have loops of their own. */
    final boolean word;

    /** Only this class sets it. */
    Object array;

    private final Scalar scalar;
    private final int size;
    private final int count;
    private final int offset;

    /** Takes the next place in its scalar's array, as the generated accessor does. */
    StagedColumn(Column column, int[] taken, int stride) {
        scalar = column.scalar();
        size = column.size();
        count = column.count();
        offset = column.offset();
        word = size == WORD && count == 1;
        start = taken[scalar.ordinal()];
        taken[scalar.ordinal()] += stride * count;
        array = Array.newInstance(scalar.type(), 0);
    }

    void bind(Object[] arrays) {
        array = arrays[scalar.ordinal()];
    }

    /** Where the column begins in a page, given its column set's place there. */
    long address(long place) {
        return ColumnSet.columnIn(place, offset);
    }

    /** Loads a page's first rows into the block, from its row {@code first} on. */
    void load(long place, int first, int rows) {
        Memory.toArray(address(place), array, start + first * count, rows * count);
    }

    /** Loads whole pages, whose places the selection has found. */
    void load(RowSelection selection) {
        // The JIT would read a field again after each copy.
        long[] places = selection.places;
        int[] starts = selection.starts;
        Object staged = array;
        int pages = selection.pages();
        int at = start;
        int perRow = count;
        int bytesBefore = offset;
        for (int entry = 0, first = 0; entry < pages; entry++) {
            int length = starts[entry + 1] * perRow - first;
            long place = places[entry];
            if (place != 0) Memory.toArray(ColumnSet.columnIn(place, bytesBefore), staged, at + first, length);
            first += length;
        }
    }

    /** Copies a full page of this column and the next, which follows with no gap, to the array or back. */
    void copyPair(long place, boolean load) {
        if (load) Memory.toArray(address(place), array, start, 2 * Page.ROWS);
        else Memory.fromArray(array, start, 2 * Page.ROWS, address(place));
    }

    /** Loads whole pages of this column and the next, which is like it. That finds each page once. */
    void loadPairs(ColumnSet columnSet, RowSelection selection) {
        int[] starts = selection.starts;
        int[] pageIds = selection.pageIds;
        Object staged = array;
        int width = size;
        for (int entry = 0, first = 0, pages = selection.pages(); entry < pages; entry++) {
            int rows = starts[entry + 1] - first;
            long place = columnSet.placeIn(pageIds[entry]);
            if (place != 0) {
                Memory.toArray(ColumnSet.columnIn(place, 0), staged, first, rows);
                Memory.toArray(ColumnSet.columnIn(place, width), staged, Page.ROWS + first, rows);
            }
            first += rows;
        }
    }

    /** The reverse, for those of the pages whose bits are set. The selection has found their places. */
    void storePairs(RowSelection selection, long entries) {
        long[] places = selection.places;
        int[] starts = selection.starts;
        Object staged = array;
        int width = size;
        for (long left = entries; left != 0; left &= left - 1) {
            int entry = Long.numberOfTrailingZeros(left);
            int first = starts[entry];
            int rows = starts[entry + 1] - first;
            Memory.fromArray(staged, first, rows, ColumnSet.columnIn(places[entry], 0));
            Memory.fromArray(staged, Page.ROWS + first, rows, ColumnSet.columnIn(places[entry], width));
        }
    }

    /** Stores those of the pages whose bits are set. */
    void store(RowSelection selection, long entries) {
        long[] places = selection.places;
        int[] starts = selection.starts;
        Object staged = array;
        int at = start;
        int perRow = count;
        int bytesBefore = offset;
        for (long left = entries; left != 0; left &= left - 1) {
            int entry = Long.numberOfTrailingZeros(left);
            int first = starts[entry] * perRow;
            Memory.fromArray(
                    staged,
                    at + first,
                    starts[entry + 1] * perRow - first,
                    ColumnSet.columnIn(places[entry], bytesBefore));
        }
    }

    /** The bytes of one row. */
    int width() {
        return size * count;
    }

    /** Loads one row of the block from its address. */
    void loadRow(int row, long address) {
        if (count == 1 && array instanceof long[] longs) longs[start + row] = Memory.getLong(address, 0);
        else Memory.toArray(address, array, start + row * count, count);
    }

    /** Stores a page of at most 64 rows, and gives a bit for each that changed. */
    long storeSmall(long place, int first, int rows) {
        long address = address(place);
        long changed = 0;
        if (word) {
            Object staged = array;
            for (int row = 0; row < rows; row++) {
                if (storeWord(address, row * WORD, wordAt(staged, start + first + row))) changed |= 1L << row;
            }
        } else {
            for (int row = 0; row < rows; row++) {
                if (storeRow(first + row, address + (long) row * size * count)) changed |= 1L << row;
            }
        }
        return changed;
    }

    /**
     * Stores just the scalars of a page that changed, and marks their rows. It stops, and returns false, if they turn
     * out to be too many for a reader to gather.
     *
     * @param spares for each scalar, an array with room for the old values
     */
    boolean storeFew(long place, int first, int rows, Object[] spares, RowSet marks, int firstTableRow) {
        long address = address(place);
        int length = rows * count;
        Object old = spares[scalar.ordinal()];
        Memory.toArray(address, old, 0, length);
        int from = start + first * count;
        int found = 0;
        for (int at = mismatch(from, old, 0, length); at < length; at = mismatch(from, old, at + 1, length)) {
            if (!RowSet.isSparse(++found, length)) {
                return false;
            }
            Memory.put(address + (long) at * size, size, bitsAt(first * count + at));
            marks.addUnsummarised(firstTableRow + at / count);
        }
        return true;
    }

    /** Whether many of some evenly spaced scalars differ from the page. The tick's number shifts which ones. */
    boolean sampleDiffers(long place, int first, int rows, int tickNumber) {
        long address = address(place);
        int length = rows * count;
        // It is odd, or it would see only half of the rows where every other one changes.
        int stride = length / SAMPLES | 1;
        int score = 0;
        for (int at = tickNumber & (Integer.highestOneBit(stride) - 1); at < length && score > FEW; at += stride) {
            score += differs(address, first, at) ? HIT : -1;
            if (score >= MANY) {
                return true;
            }
        }
        return false;
    }

    /**
     * Notes pages as rewritten for as long as one scalar differs in each, and gives the entry after them.
     *
     * @param fewest a page must have more rows than this, and at most {@code most}
     * @param at which scalar, counted from each page's first
     */
    int noteChanging(ColumnSet columnSet, RowSelection selection, int from, int fewest, int most, int at) {
        int entry = from;
        for (; entry < selection.pages(); entry++) {
            long place = selection.places[entry];
            int first = selection.starts[entry];
            int rows = selection.starts[entry + 1] - first;
            if (place == 0 || rows <= fewest || rows > most || !differs(address(place), first, at)) break;
            columnSet.noteRewritten(selection.pageIds[entry], rows);
        }
        return entry;
    }

    private boolean differs(long address, int first, int at) {
        return word
                ? wordAt(array, start + first + at) != Memory.getInt(address, at * WORD)
                : bitsAt(first * count + at) != Memory.get(address + (long) at * size, size);
    }

    /** Stores a word, and says whether it differed. One NaN does not replace another. */
    private boolean storeWord(long address, int distance, int bits) {
        int old = Memory.swapInt(address, address, distance, bits);
        if (old != bits && isNaN(bits) && isNaN(old) && scalar == Scalar.FLOAT) {
            Memory.putInt(address, distance, old);
            return false;
        }
        return old != bits;
    }

    private static boolean isNaN(int bits) {
        return Float.isNaN(Float.intBitsToFloat(bits));
    }

    /** The same for all of a row's scalars. */
    boolean storeRow(int row, long address) {
        boolean changed = false;
        for (int element = 0; element < count; element++) {
            long cell = address + (long) element * size;
            long stored = Memory.get(cell, size);
            long staged = bitsAt(row * count + element);
            if (stored != staged && scalar.canonical(stored) != scalar.canonical(staged)) {
                Memory.put(cell, size, staged);
                changed = true;
            }
        }
        return changed;
    }

    /** The first position from {@code at} on that differs from the old values, or {@code end}. All NaNs are equal. */
    private int mismatch(int from, Object old, int at, int end) {
        int found = switch (scalar) {
            case BYTE -> Arrays.mismatch((byte[]) array, from + at, from + end, (byte[]) old, at, end);
            case SHORT -> Arrays.mismatch((short[]) array, from + at, from + end, (short[]) old, at, end);
            case INT -> Arrays.mismatch((int[]) array, from + at, from + end, (int[]) old, at, end);
            case LONG -> Arrays.mismatch((long[]) array, from + at, from + end, (long[]) old, at, end);
            case FLOAT -> Arrays.mismatch((float[]) array, from + at, from + end, (float[]) old, at, end);
            case DOUBLE -> Arrays.mismatch((double[]) array, from + at, from + end, (double[]) old, at, end);
        };
        return found < 0 ? end : at + found;
    }

    private static int wordAt(Object staged, int index) {
        return staged instanceof float[] floats ? Float.floatToRawIntBits(floats[index]) : ((int[]) staged)[index];
    }

    private long bitsAt(int position) {
        int index = start + position;
        return switch (scalar) {
            case BYTE -> ((byte[]) array)[index];
            case SHORT -> ((short[]) array)[index];
            case INT, FLOAT -> wordAt(array, index);
            case LONG -> ((long[]) array)[index];
            case DOUBLE -> Double.doubleToRawLongBits(((double[]) array)[index]);
        };
    }
}
