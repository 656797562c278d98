package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Converts one column between its scalars and their codes. A code is the scalar's bits, unless it is rounded. The
 * column's codes lie end to end, and each 32 bits of them are a lane: a {@code long} has two, and four bytes of an
 * array share one.
 */
public final class ColumnLanes {
    private static final int INFINITY = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
    private static final int NAN = Float.floatToIntBits(Float.NaN);

    final Column column;
    public final int firstLane;
    public final int laneCount;

    private final @Nullable Rounding rounding;
    private final boolean isWord;

    ColumnLanes(Column column, int firstLane, @Nullable Float step) {
        this.column = column;
        this.firstLane = firstLane;
        laneCount = (column.width() + Integer.BYTES - 1) / Integer.BYTES;
        rounding = step == null ? null : new Rounding(step);
        isWord = column.size() == Integer.BYTES && column.count() == 1;
    }

    boolean isRounded() {
        return rounding != null;
    }

    /** Whether its lanes are numbers that tend to be small, unlike the bits of a float or of a text. */
    boolean holdsCounts() {
        return rounding != null || column.scalar() == Scalar.INT || column.scalar() == Scalar.LONG;
    }

    /** Encodes the cells of neighbouring rows. All NaNs get one code. */
    public void load(ColumnSet values, int location, int rows, int[] codes, int slot) {
        long cells = values.address(location, column);
        int at = firstLane * RecordLanes.SLOTS + slot;
        Rounding rounded = rounding;
        if (isWord && rounded != null) {
            for (int i = 0; i < rows; i++) codes[at + i] = rounded.encodeFloat(Memory.getInt(cells, i * Integer.BYTES));
        } else if (isWord && rows == RecordLanes.SLOTS) {
            Memory.toArray(cells, codes, at, rows);
            if (column.scalar() == Scalar.FLOAT) unifyNans(codes, at);
        } else if (isWord) {
            int highestNumber = column.scalar() == Scalar.FLOAT ? INFINITY : Integer.MAX_VALUE;
            for (int i = 0; i < rows; i++) {
                int bits = Memory.getInt(cells, i * Integer.BYTES);
                codes[at + i] = (bits & Integer.MAX_VALUE) > highestNumber ? NAN : bits;
            }
        } else {
            long cell = cells;
            for (int i = 0; i < rows; i++) {
                for (int element = 0; element < column.count(); element++, cell += column.size()) {
                    put(codes, slot + i, element, Memory.get(cell, column.size()));
                }
            }
        }
    }

    private static void unifyNans(int[] codes, int from) {
        int anyNan = 0;
        for (int i = 0; i < RecordLanes.SLOTS; i++) anyNan |= INFINITY - (codes[from + i] & Integer.MAX_VALUE);
        for (int i = 0; anyNan < 0 && i < RecordLanes.SLOTS; i++) {
            if ((codes[from + i] & Integer.MAX_VALUE) > INFINITY) codes[from + i] = NAN;
        }
    }

    /** The reverse of {@link #load}. It marks no row. */
    public void store(ColumnSet values, int location, int rows, int[] codes, int slot) {
        long cells = values.address(location, column);
        int at = firstLane * RecordLanes.SLOTS + slot;
        Rounding rounded = rounding;
        if (isWord && rounded != null) {
            for (int i = 0; i < rows; i++) Memory.putInt(cells, i * Integer.BYTES, rounded.decodeFloat(codes[at + i]));
        } else if (isWord && rows == RecordLanes.SLOTS) {
            Memory.fromArray(codes, at, rows, cells);
        } else if (isWord) {
            for (int i = 0; i < rows; i++) Memory.putInt(cells, i * Integer.BYTES, codes[at + i]);
        } else {
            long cell = cells;
            for (int i = 0; i < rows; i++) {
                for (int element = 0; element < column.count(); element++, cell += column.size()) {
                    Memory.put(cell, column.size(), get(codes, slot + i, element));
                }
            }
        }
    }

    /** Encodes one scalar. The elements of an array must be put in order. */
    void put(int[] codes, int slot, int element, long bits) {
        long code = rounding == null
                ? column.scalar().canonical(bits)
                : column.size() == Float.BYTES ? rounding.encodeFloat((int) bits) : rounding.encodeDouble(bits);
        int at = placeOf(slot, element);
        if (column.size() == Long.BYTES) {
            codes[at] = (int) code;
            codes[at + RecordLanes.SLOTS] = (int) (code >> Integer.SIZE);
        } else {
            int shift = shiftOf(element);
            int part = (int) code & -1 >>> (Integer.SIZE - column.size() * Byte.SIZE);
            codes[at] = shift == 0 ? part : codes[at] | part << shift;
        }
    }

    /** Decodes one scalar, into the lowest bits of the result. */
    long get(int[] codes, int slot, int element) {
        int at = placeOf(slot, element);
        if (column.size() == Long.BYTES) {
            long code = (long) codes[at + RecordLanes.SLOTS] << Integer.SIZE | Integer.toUnsignedLong(codes[at]);
            return rounding == null ? code : rounding.decodeDouble(code);
        }
        return rounding == null ? codes[at] >> shiftOf(element) : rounding.decodeFloat(codes[at]);
    }

    private int placeOf(int slot, int element) {
        return (firstLane + element * column.size() / Integer.BYTES) * RecordLanes.SLOTS + slot;
    }

    private int shiftOf(int element) {
        return element * column.size() % Integer.BYTES * Byte.SIZE;
    }
}
