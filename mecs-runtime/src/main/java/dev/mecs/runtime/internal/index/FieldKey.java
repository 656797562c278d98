package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;

/** Reads one field of a row as a {@code long}. */
public final class FieldKey {
    private final ColumnSet values;
    private final Column column;
    private final Class<?> type;
    private final long mask;

    /** The type is a primitive, an enum or {@code Entity}. */
    public FieldKey(ColumnSet values, Column column, Class<?> type) {
        this.values = values;
        this.column = column;
        this.type = type;
        boolean unsigned = type == char.class || Enum.class.isAssignableFrom(type);
        mask = unsigned ? -1L >>> (Long.SIZE - Byte.SIZE * column.size()) : -1;
    }

    /** An integer's value, a constant's ordinal, or a handle's bits. */
    long value(int location) {
        return valueOf(values.get(location, column, 0));
    }

    /** The same for a cell's bits. */
    public long valueOf(long cell) {
        return cell & mask;
    }

    public Column column() {
        return column;
    }

    /** A number that compares as the field's own {@code compareTo} does. */
    long sortable(int location) {
        return sortableOf(value(location));
    }

    long sortableOf(long bits) {
        if (type == float.class) {
            int canonical = Float.floatToIntBits(Float.intBitsToFloat((int) bits));
            return canonical ^ (canonical >> 31 & Integer.MAX_VALUE);
        }
        if (type == double.class) {
            long canonical = Double.doubleToLongBits(Double.longBitsToDouble(bits));
            return canonical ^ (canonical >> 63 & Long.MAX_VALUE);
        }
        return type == Entity.class ? Long.rotateLeft(bits, Integer.SIZE) : bits;
    }
}
