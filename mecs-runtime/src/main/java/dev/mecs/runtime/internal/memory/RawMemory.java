package dev.mecs.runtime.internal.memory;

import net.openhft.chronicle.core.UnsafeMemory;

/**
 * {@link Memory} through {@code Unsafe}, with no checks.
 *
 * <p>Only Chronicle's {@code UnsafeMemory} is used. Its {@code Bytes} classes would start up {@code Jvm}, which prints
 * notices and reads {@code system.properties} from the working directory.
 */
final class RawMemory {
    private static final long FLOATS = firstElement(float[].class);
    private static final long INTS = firstElement(int[].class);
    private static final long LONGS = firstElement(long[].class);
    private static final long DOUBLES = firstElement(double[].class);
    private static final long SHORTS = firstElement(short[].class);
    private static final long BYTES = firstElement(byte[].class);

    private RawMemory() {}

    private static long firstElement(Class<?> array) {
        return UnsafeMemory.UNSAFE.arrayBaseOffset(array);
    }

    static long allocate(long bytes) {
        return UnsafeMemory.MEMORY.allocate(bytes);
    }

    static void free(long address, long bytes) {
        UnsafeMemory.MEMORY.freeMemory(address, bytes);
    }

    static byte getByte(long address) {
        return UnsafeMemory.UNSAFE.getByte(address);
    }

    static void putByte(long address, byte value) {
        UnsafeMemory.UNSAFE.putByte(address, value);
    }

    static short getShort(long address) {
        return UnsafeMemory.UNSAFE.getShort(address);
    }

    static void putShort(long address, short value) {
        UnsafeMemory.UNSAFE.putShort(address, value);
    }

    static int getInt(long address) {
        return UnsafeMemory.UNSAFE.getInt(address);
    }

    static void putInt(long address, int value) {
        UnsafeMemory.UNSAFE.putInt(address, value);
    }

    static int swapInt(long address, int value) {
        int old = getInt(address);
        putInt(address, value);
        return old;
    }

    static long getLong(long address) {
        return UnsafeMemory.UNSAFE.getLong(address);
    }

    static void putLong(long address, long value) {
        UnsafeMemory.UNSAFE.putLong(address, value);
    }

    static void copy(long from, long to, int bytes) {
        UnsafeMemory.UNSAFE.copyMemory(from, to, bytes);
    }

    static void fill(long address, int bytes, byte value) {
        UnsafeMemory.UNSAFE.setMemory(address, bytes, value);
    }

    /** Where the JIT knows an array's type, it drops the JDK's slow check that the array is a primitive one. */
    static void toArray(long address, Object array, int index, int count) {
        if (array instanceof float[] floats) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, floats, FLOATS + index * 4L, count * 4L);
        } else if (array instanceof int[] ints) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, ints, INTS + index * 4L, count * 4L);
        } else if (array instanceof long[] longs) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, longs, LONGS + index * 8L, count * 8L);
        } else if (array instanceof double[] doubles) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, doubles, DOUBLES + index * 8L, count * 8L);
        } else if (array instanceof short[] shorts) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, shorts, SHORTS + index * 2L, count * 2L);
        } else {
            UnsafeMemory.UNSAFE.copyMemory(null, address, (byte[]) array, BYTES + index, count);
        }
    }

    static void fromArray(Object array, int index, int count, long address) {
        if (array instanceof float[] floats) {
            UnsafeMemory.UNSAFE.copyMemory(floats, FLOATS + index * 4L, null, address, count * 4L);
        } else if (array instanceof int[] ints) {
            UnsafeMemory.UNSAFE.copyMemory(ints, INTS + index * 4L, null, address, count * 4L);
        } else if (array instanceof long[] longs) {
            UnsafeMemory.UNSAFE.copyMemory(longs, LONGS + index * 8L, null, address, count * 8L);
        } else if (array instanceof double[] doubles) {
            UnsafeMemory.UNSAFE.copyMemory(doubles, DOUBLES + index * 8L, null, address, count * 8L);
        } else if (array instanceof short[] shorts) {
            UnsafeMemory.UNSAFE.copyMemory(shorts, SHORTS + index * 2L, null, address, count * 2L);
        } else {
            UnsafeMemory.UNSAFE.copyMemory((byte[]) array, BYTES + index, null, address, count);
        }
    }
}
