package dev.mecs.runtime.spi;

/** What a column holds. Booleans, chars, enums and entities are stored as the integer of their size. */
public enum Scalar {
    BYTE(byte.class, 1),
    SHORT(short.class, 2),
    INT(int.class, 4),
    LONG(long.class, 8),
    FLOAT(float.class, 4),
    DOUBLE(double.class, 8);

    private final Class<?> type;
    private final int size;

    Scalar(Class<?> type, int size) {
        this.type = type;
        this.size = size;
    }

    public int size() {
        return size;
    }

    /** The primitive type. */
    public Class<?> type() {
        return type;
    }

    /** The same value with one bit pattern for all NaNs, whose bits differ between processors. */
    public long canonical(long bits) {
        if (this == FLOAT) {
            return Float.floatToIntBits(Float.intBitsToFloat((int) bits));
        }
        return this == DOUBLE ? Double.doubleToLongBits(Double.longBitsToDouble(bits)) : bits;
    }
}
