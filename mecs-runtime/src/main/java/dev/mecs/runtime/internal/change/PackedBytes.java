package dev.mecs.runtime.internal.change;

/** Arithmetic on eight numbers at once, which are the bytes of a long. Each is from 0 to 64. None of it branches. */
public final class PackedBytes {
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long EACH_SHORT = 0x0001000100010001L;

    /** Multiplying eight bytes of 0 or 1 by this puts a bit for each into the highest byte. */
    private static final long BYTES_TO_BITS = 0x0102040810204080L;

    private PackedBytes() {}

    public static int sum(long bytes) {
        long pairs = (bytes + (bytes >>> Byte.SIZE)) & (0xFF * EACH_SHORT);
        return (int) ((pairs * EACH_SHORT) >>> (Long.SIZE - Short.SIZE));
    }

    /** A bit for each that is not 0. */
    public static long nonZero(long bytes) {
        // Adding 127 sets a byte's high bit unless it is 0.
        long ones = ((bytes + Byte.MAX_VALUE * EACH_BYTE) >>> (Byte.SIZE - 1)) & EACH_BYTE;
        return (ones * BYTES_TO_BITS) >>> (Long.SIZE - Byte.SIZE);
    }
}
