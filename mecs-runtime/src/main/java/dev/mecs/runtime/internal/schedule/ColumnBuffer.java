package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;
import java.util.Objects;

/** A heap array that holds one column of a block. Positions count scalars, and are checked against its length. */
final class ColumnBuffer {
    private static final int SAMPLES = 32;

    private final Scalar scalar;
    private final int size;
    private final int length;
    private final Object array;
    private final long firstElement;

    ColumnBuffer(Scalar scalar, int length) {
        this.scalar = scalar;
        this.size = scalar.size();
        this.length = length;
        array = switch (scalar) {
            case BYTE -> new byte[length];
            case SHORT -> new short[length];
            case INT -> new int[length];
            case LONG -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
        };
        firstElement = Memory.firstElement(array);
    }

    Object array() {
        return array;
    }

    int length() {
        return length;
    }

    void load(long address, int count) {
        Objects.checkFromIndexSize(0, count, length);
        Memory.copyToArray(address, array, firstElement, count * size);
    }

    void store(long address, int count) {
        Objects.checkFromIndexSize(0, count, length);
        Memory.copyFromArray(array, firstElement, address, count * size);
    }

    /** Loads one scalar. */
    void loadAt(int position, long address) {
        if (array instanceof float[] floats) {
            floats[position] = Float.intBitsToFloat(Memory.getInt(address));
        } else if (array instanceof int[] ints) {
            ints[position] = Memory.getInt(address);
        } else if (array instanceof long[] longs) {
            longs[position] = Memory.get(address, Long.BYTES);
        } else if (array instanceof byte[] bytes) {
            bytes[position] = (byte) Memory.get(address, Byte.BYTES);
        } else if (array instanceof double[] doubles) {
            doubles[position] = Double.longBitsToDouble(Memory.get(address, Long.BYTES));
        } else {
            ((short[]) array)[position] = (short) Memory.get(address, Short.BYTES);
        }
    }

    /** Stores one scalar if it differs, and says whether it did. */
    boolean storeAt(int position, long address) {
        boolean differs = differsAt(position, address);
        if (differs) {
            Memory.put(address, size, bitsAt(position));
        }
        return differs;
    }

    /** Whether a tenth or more of some evenly spaced scalars differ from the page. The turn shifts which ones. */
    boolean sampleDiffers(long address, int count, int turn) {
        int stride = Integer.highestOneBit(count / SAMPLES | 1);
        int wanted = 1 + Math.min(count, SAMPLES) / 10;
        for (int position = turn & (stride - 1); position < count; position += stride) {
            if (differsAt(position, address + (long) position * size) && --wanted == 0) {
                return true;
            }
        }
        return false;
    }

    /** The first position in a range where a buffer of the same scalar differs, or {@code to}. All NaNs are equal. */
    int nextDifference(ColumnBuffer other, int from, int to) {
        int found = switch (scalar) {
            case BYTE -> Arrays.mismatch((byte[]) array, from, to, (byte[]) other.array, from, to);
            case SHORT -> Arrays.mismatch((short[]) array, from, to, (short[]) other.array, from, to);
            case INT -> Arrays.mismatch((int[]) array, from, to, (int[]) other.array, from, to);
            case LONG -> Arrays.mismatch((long[]) array, from, to, (long[]) other.array, from, to);
            case FLOAT -> Arrays.mismatch((float[]) array, from, to, (float[]) other.array, from, to);
            case DOUBLE -> Arrays.mismatch((double[]) array, from, to, (double[]) other.array, from, to);
        };
        return found < 0 ? to : from + found;
    }

    private boolean differsAt(int position, long address) {
        long stored = Memory.get(address, size);
        long staged = bitsAt(position);
        return stored != staged && scalar.canonical(stored) != scalar.canonical(staged);
    }

    private long bitsAt(int position) {
        if (array instanceof float[] floats) return Float.floatToRawIntBits(floats[position]);
        if (array instanceof int[] ints) return ints[position];
        if (array instanceof long[] longs) return longs[position];
        if (array instanceof byte[] bytes) return bytes[position];
        if (array instanceof double[] doubles) return Double.doubleToRawLongBits(doubles[position]);
        return ((short[]) array)[position];
    }
}
