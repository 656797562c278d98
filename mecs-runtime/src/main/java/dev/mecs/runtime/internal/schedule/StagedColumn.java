package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;

/**
 * Where one column of a block lies in a {@link Stage}'s array. Positions count scalars from the column's start. Callers
 * pass at most a block's worth, for which {@link Block} has made room.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index the arrays.
final class StagedColumn {
    private static final int SAMPLES = 32;

    final Column column;

    private final Scalar scalar;
    private final int size;
    private final int start;
    private final long firstByte;
    private Object array;

    /** Takes the next place in its scalar's array, as {@code StagedColumns} does. */
    StagedColumn(Column column, int[] taken) {
        this.column = column;
        scalar = column.scalar();
        size = column.size();
        start = taken[scalar.ordinal()];
        taken[scalar.ordinal()] += Page.ROWS * column.count();
        array = Stage.newArray(scalar, 0);
        firstByte = Memory.firstElement(array) + (long) start * size;
    }

    void bind(Object[] arrays) {
        array = arrays[scalar.ordinal()];
    }

    /** Loads bytes from the column's start. They may run on into the columns that follow it in the same array. */
    void load(long address, int bytes) {
        Memory.copyToArray(address, array, firstByte, bytes);
    }

    void store(long address, int bytes) {
        Memory.copyFromArray(array, firstByte, address, bytes);
    }

    /** Loads one scalar. */
    void loadAt(int position, long address) {
        Memory.put(array, firstByte + (long) position * size, size, Memory.get(address, size));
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

    /** Whether a tenth or more of some evenly spaced scalars differ from the page. The turn shifts which ones. */
    boolean sampleDiffers(long address, int count, int turn) {
        int stride = Integer.highestOneBit(count / SAMPLES | 1);
        int wanted = 1 + Math.min(count, SAMPLES) / 10;
        for (int position = turn & (stride - 1); position < count; position += stride) {
            if (bitsAt(position) != Memory.get(address + (long) position * size, size) && --wanted == 0) {
                return true;
            }
        }
        return false;
    }

    /** Loads the page's scalars into the room that begins at {@code spare}, for {@link #nextDifference}. */
    void loadSpare(long address, int count, int spare) {
        Memory.copyToArray(address, array, firstByte + (long) (spare - start) * size, count * size);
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
