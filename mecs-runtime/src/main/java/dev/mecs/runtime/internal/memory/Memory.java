package dev.mecs.runtime.internal.memory;

import net.openhft.chronicle.core.UnsafeMemory;

/**
 * The only class that reads and writes raw memory, so that the foreign memory API can replace it. Nothing here checks
 * bounds: its callers in {@code storage}, {@code query} and {@code schedule.staging} do. Values are in native byte
 * order, and are passed as their bits, sign-extended.
 *
 * <p>Only Chronicle's {@code UnsafeMemory} is used. Its {@code Bytes} classes would start up {@code Jvm}, which prints
 * notices and reads {@code system.properties} from the working directory.
 */
public final class Memory {
    private Memory() {}

    static long allocate(long bytes) {
        return UnsafeMemory.MEMORY.allocate(bytes);
    }

    static void free(long address, long bytes) {
        UnsafeMemory.MEMORY.freeMemory(address, bytes);
    }

    /** The bytes that all simulations in this process hold. */
    public static long used() {
        return UnsafeMemory.MEMORY.nativeMemoryUsed();
    }

    public static int getInt(long address) {
        return UnsafeMemory.UNSAFE.getInt(address);
    }

    public static void putInt(long address, int value) {
        UnsafeMemory.UNSAFE.putInt(address, value);
    }

    /** Reads a scalar of 1, 2, 4 or 8 bytes. */
    public static long get(long address, int size) {
        return switch (size) {
            case 4 -> UnsafeMemory.UNSAFE.getInt(address);
            case 8 -> UnsafeMemory.UNSAFE.getLong(address);
            case 1 -> UnsafeMemory.UNSAFE.getByte(address);
            default -> UnsafeMemory.UNSAFE.getShort(address);
        };
    }

    /** Writes a scalar of 1, 2, 4 or 8 bytes. */
    public static void put(long address, int size, long bits) {
        switch (size) {
            case 4 -> UnsafeMemory.UNSAFE.putInt(address, (int) bits);
            case 8 -> UnsafeMemory.UNSAFE.putLong(address, bits);
            case 1 -> UnsafeMemory.UNSAFE.putByte(address, (byte) bits);
            default -> UnsafeMemory.UNSAFE.putShort(address, (short) bits);
        }
    }

    public static void copy(long from, long to, int bytes) {
        if (bytes == 4 || bytes == 8 || bytes == 1 || bytes == 2) {
            put(to, bytes, get(from, bytes));
        } else {
            UnsafeMemory.UNSAFE.copyMemory(from, to, bytes);
        }
    }

    public static void fill(long address, long bytes, byte value) {
        UnsafeMemory.UNSAFE.setMemory(address, bytes, value);
    }

    /** Where the elements of a primitive array start, for the methods below. */
    public static long firstElement(Object array) {
        return UnsafeMemory.UNSAFE.arrayBaseOffset(array.getClass());
    }

    /** Reads a scalar from a primitive array. */
    public static long get(Object array, long offset, int size) {
        return switch (size) {
            case 4 -> UnsafeMemory.UNSAFE.getInt(array, offset);
            case 8 -> UnsafeMemory.UNSAFE.getLong(array, offset);
            case 1 -> UnsafeMemory.UNSAFE.getByte(array, offset);
            default -> UnsafeMemory.UNSAFE.getShort(array, offset);
        };
    }

    /** Writes a scalar to a primitive array. */
    public static void put(Object array, long offset, int size, long bits) {
        switch (size) {
            case 4 -> UnsafeMemory.UNSAFE.putInt(array, offset, (int) bits);
            case 8 -> UnsafeMemory.UNSAFE.putLong(array, offset, bits);
            case 1 -> UnsafeMemory.UNSAFE.putByte(array, offset, (byte) bits);
            default -> UnsafeMemory.UNSAFE.putShort(array, offset, (short) bits);
        }
    }

    /** Where the JIT knows an array's type, it drops the JDK's slow check that the array is a primitive one. */
    public static void copyToArray(long address, Object array, long offset, int bytes) {
        if (array instanceof float[] floats) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, floats, offset, bytes);
        } else if (array instanceof int[] ints) {
            UnsafeMemory.UNSAFE.copyMemory(null, address, ints, offset, bytes);
        } else {
            UnsafeMemory.UNSAFE.copyMemory(null, address, array, offset, bytes);
        }
    }

    public static void copyFromArray(Object array, long offset, long address, int bytes) {
        if (array instanceof float[] floats) {
            UnsafeMemory.UNSAFE.copyMemory(floats, offset, null, address, bytes);
        } else if (array instanceof int[] ints) {
            UnsafeMemory.UNSAFE.copyMemory(ints, offset, null, address, bytes);
        } else {
            UnsafeMemory.UNSAFE.copyMemory(array, offset, null, address, bytes);
        }
    }
}
