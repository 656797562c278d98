package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.StagedColumns;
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

    final Column column;

    private final Scalar scalar;
    private final int size;
    private final int width;
    private final int before;
    private final int start;
    private final long firstByte;
    private Object array;

    /** Takes the next place in its scalar's array, as {@code StagedColumns} does. */
    StagedColumn(Column column, int[] taken) {
        this.column = column;
        scalar = column.scalar();
        size = column.size();
        width = column.width();
        before = column.offset();
        start = taken[scalar.ordinal()];
        taken[scalar.ordinal()] += StagedColumns.STRIDE * column.count();
        array = StagingBuffers.newArray(scalar, 0);
        firstByte = Memory.firstElement(array) + (long) start * size;
    }

    void bind(Object[] arrays) {
        array = arrays[scalar.ordinal()];
    }

    /** Where the column begins in a page, given where its component's first column does. */
    long address(long tableColumnsStart, int capacity) {
        return tableColumnsStart + (long) before * capacity;
    }

    /** Loads a page's first rows into the block, from its row {@code first} on. */
    void load(long address, int first, int rows) {
        Memory.copyToArray(address, array, firstByte + (long) first * width, rows * width);
    }

    void store(long address, int first, int rows) {
        Memory.copyFromArray(array, firstByte + (long) first * width, address, rows * width);
    }

    /**
     * Loads gathered rows. The loop does nothing else, so that the processor waits for many cache misses at once.
     *
     * @param offset where the column begins in each page
     */
    void gather(RowSelection selection, long offset) {
        int rows = selection.rows();
        if (isWord()) {
            long[] slots = selection.slots;
            Object staged = array;
            long first = firstByte;
            for (int row = 0; row < rows; row++) {
                Memory.put(staged, first + (long) row * WORD, WORD, Memory.getInt(slots[row] + offset));
            }
        } else if (width == size) {
            for (int row = 0; row < rows; row++) {
                Memory.put(
                        array,
                        firstByte + (long) row * size,
                        size,
                        Memory.get(selection.cell(row, offset, size), size));
            }
        } else {
            for (int row = 0; row < rows; row++) {
                load(selection.cell(row, offset, width), row, 1);
            }
        }
    }

    /** Whether it is one int or float a row. Those are most columns, so they have loops of their own. */
    private boolean isWord() {
        return width == WORD && size == WORD;
    }

    /** Stores gathered rows, and flags exactly those that changed. */
    void scatter(RowSelection selection, long offset, boolean[] changed) {
        int rows = selection.rows();
        if (isWord()) {
            scatterWords(selection.slots, rows, offset, changed);
            return;
        }
        int count = column.count();
        for (int row = 0; row < rows; row++) {
            long cell = selection.cell(row, offset, width);
            for (int element = 0; element < count; element++) {
                changed[row] |= storeAt(row * count + element, cell + (long) element * size);
            }
        }
    }

    private void scatterWords(long[] slots, int rows, long offset, boolean[] changed) {
        Object staged = array;
        long first = firstByte;
        for (int row = 0; row < rows; row++) {
            long cell = slots[row] + offset;
            int old = Memory.getInt(cell);
            int bits = (int) Memory.get(staged, first + (long) row * WORD, WORD);
            if (old != bits && !(isNaN(bits) && isNaN(old) && scalar == Scalar.FLOAT)) {
                Memory.putInt(cell, bits);
                changed[row] = true;
            }
        }
    }

    private static boolean isNaN(int bits) {
        return Float.isNaN(Float.intBitsToFloat(bits));
    }

    /** Stores one scalar if it differs, and says whether it did. All NaNs are equal. */
    boolean storeAt(int position, long address) {
        long stored = Memory.get(address, size);
        long staged = bitsAt(position);
        boolean differs = stored != staged && scalar.canonical(stored) != scalar.canonical(staged);
        if (differs) {
            Memory.put(address, size, staged);
        }
        return differs;
    }

    /** Whether many of some evenly spaced scalars differ from the page. The tick's number shifts which ones. */
    boolean sampleDiffers(long address, int first, int rows, int tickNumber) {
        int count = rows * column.count();
        int stride = Integer.highestOneBit(count / SAMPLES | 1);
        int score = 0;
        for (int at = tickNumber & (stride - 1); at < count && score > FEW; at += stride) {
            score += bitsAt(first * column.count() + at) != Memory.get(address + (long) at * size, size) ? HIT : -1;
            if (score >= MANY) {
                return true;
            }
        }
        return false;
    }

    /** Loads like {@link #load}, but into the room that begins at {@code spare}, for {@link #nextDifference}. */
    void loadSpare(long address, int first, int rows, int spare) {
        long to = firstByte + (long) (spare - start) * size + (long) first * width;
        Memory.copyToArray(address, array, to, rows * width);
    }

    /** The first position in a range that differs from the spare, or {@code to}. All NaNs are equal. */
    int nextDifference(int spare, int from, int to) {
        int a = start + from;
        int b = spare + from;
        int length = to - from;
        int found = switch (scalar) {
            case BYTE -> Arrays.mismatch((byte[]) array, a, a + length, (byte[]) array, b, b + length);
            case SHORT -> Arrays.mismatch((short[]) array, a, a + length, (short[]) array, b, b + length);
            case INT -> Arrays.mismatch((int[]) array, a, a + length, (int[]) array, b, b + length);
            case LONG -> Arrays.mismatch((long[]) array, a, a + length, (long[]) array, b, b + length);
            case FLOAT -> Arrays.mismatch((float[]) array, a, a + length, (float[]) array, b, b + length);
            case DOUBLE -> Arrays.mismatch((double[]) array, a, a + length, (double[]) array, b, b + length);
        };
        return found < 0 ? to : from + found;
    }

    private long bitsAt(int position) {
        return Memory.get(array, firstByte + (long) position * size, size);
    }
}
