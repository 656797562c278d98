package dev.mecs.runtime.spi;

/** What a column holds. Booleans, chars, enums and entities are stored as the integer of their size. */
public enum Scalar {
    BYTE(1),
    SHORT(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    private final int size;

    Scalar(int size) {
        this.size = size;
    }

    public int size() {
        return size;
    }

    /** The same value with one bit pattern for all NaNs, whose bits differ between processors. */
    public long canonical(long bits) {
        if (this == FLOAT) {
            return Float.floatToIntBits(Float.intBitsToFloat((int) bits));
        }
        return this == DOUBLE ? Double.doubleToLongBits(Double.longBitsToDouble(bits)) : bits;
    }
}
