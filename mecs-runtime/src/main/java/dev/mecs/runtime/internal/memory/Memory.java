package dev.mecs.runtime.internal.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The one door to off-heap memory. It leads to the foreign memory API on JDK 24 and later, which warn of
 * {@code Unsafe}, and to {@code Unsafe} before. The choice is a constant, so the JIT drops the other branch and the JVM
 * never loads its classes.
 *
 * <p>Callers must keep within their blocks, and may add offsets to an address only within one. An int lies at a
 * multiple of four. Values are in native byte order, and are passed as their bits, sign-extended.
 */
public final class Memory {
    /** Every block starts at a multiple of this, a cache line, so that wide copies of its columns split none. */
    static final int ALIGNMENT = 64;

    private static final boolean FOREIGN = Runtime.version().feature() >= 24;
    private static final AtomicLong USED = new AtomicLong();

    private Memory() {}

    /** Gives a block that holds {@code bytes} from {@link #aligned} on. */
    static long allocate(long bytes) {
        long block = FOREIGN ? ForeignHeap.allocate(bytes) : RawMemory.allocate(bytes + ALIGNMENT);
        USED.addAndGet(bytes);
        return block;
    }

    static long aligned(long address) {
        return (address + ALIGNMENT - 1) & -ALIGNMENT;
    }

    static void free(long block, long bytes) {
        if (FOREIGN) ForeignHeap.free(block, bytes);
        else RawMemory.free(block, bytes + ALIGNMENT);
        USED.addAndGet(-bytes);
    }

    /** The bytes that all simulations in this process hold. */
    public static long used() {
        return USED.get();
    }

    /**
     * Whether one address can be the <i>anchor</i> of another: both lie in the same foreign segment, and the second is
     * not 0. A loop that keeps one anchor for many addresses finds their segment once.
     */
    public static boolean isAnchor(long anchor, long address) {
        return FOREIGN ? (anchor ^ address) >>> Integer.SIZE == 0 : address != 0;
    }

    // The offset is apart from the address so that the JIT finds a foreign segment once for many accesses.

    public static byte getByte(long address, int offset) {
        return FOREIGN ? ForeignMemory.getByte(address, offset) : RawMemory.getByte(address + offset);
    }

    public static short getShort(long address, int offset) {
        return FOREIGN ? ForeignMemory.getShort(address, offset) : RawMemory.getShort(address + offset);
    }

    public static int getInt(long address, int offset) {
        return FOREIGN ? ForeignMemory.getInt(address, offset) : RawMemory.getInt(address + offset);
    }

    public static long getLong(long address, int offset) {
        return FOREIGN ? ForeignMemory.getLong(address, offset) : RawMemory.getLong(address + offset);
    }

    public static void putByte(long address, int offset, byte value) {
        if (FOREIGN) ForeignMemory.putByte(address, offset, value);
        else RawMemory.putByte(address + offset, value);
    }

    public static void putShort(long address, int offset, short value) {
        if (FOREIGN) ForeignMemory.putShort(address, offset, value);
        else RawMemory.putShort(address + offset, value);
    }

    public static void putInt(long address, int offset, int value) {
        if (FOREIGN) ForeignMemory.putInt(address, offset, value);
        else RawMemory.putInt(address + offset, value);
    }

    public static void putLong(long address, int offset, long value) {
        if (FOREIGN) ForeignMemory.putLong(address, offset, value);
        else RawMemory.putLong(address + offset, value);
    }

    /** Reads an int at an address for which {@link #isAnchor} holds. */
    public static int getInt(long anchor, long address, int offset) {
        return FOREIGN ? ForeignMemory.getInt(anchor, address, offset) : RawMemory.getInt(address + offset);
    }

    /** Writes such an int. */
    public static void putInt(long anchor, long address, int offset, int value) {
        if (FOREIGN) ForeignMemory.putInt(anchor, address, offset, value);
        else RawMemory.putInt(address + offset, value);
    }

    /** Writes such an int, and gives the one that was there. Any address is its own anchor. */
    public static int swapInt(long anchor, long address, int offset, int value) {
        if (FOREIGN) return ForeignMemory.swapInt(anchor, address, offset, value);
        return RawMemory.swapInt(address + offset, value);
    }

    /** Reads one of the ints that begin at such an address. An index takes fewer instructions than an offset. */
    public static int getIntAt(long anchor, long address, int index) {
        return FOREIGN ? ForeignMemory.getInt(anchor, address, index * 4) : RawMemory.getInt(address + index * 4L);
    }

    /** Writes one of those, and gives the one that was there. */
    public static int swapIntAt(long anchor, long address, int index, int value) {
        if (FOREIGN) return ForeignMemory.swapInt(anchor, address, index * 4, value);
        return RawMemory.swapInt(address + index * 4L, value);
    }

    /** Reads a scalar of 1, 2, 4 or 8 bytes. */
    public static long get(long address, int size) {
        return switch (size) {
            case 4 -> getInt(address, 0);
            case 8 -> getLong(address, 0);
            case 1 -> getByte(address, 0);
            default -> getShort(address, 0);
        };
    }

    /** Writes a scalar of 1, 2, 4 or 8 bytes. */
    public static void put(long address, int size, long bits) {
        switch (size) {
            case 4 -> putInt(address, 0, (int) bits);
            case 8 -> putLong(address, 0, bits);
            case 1 -> putByte(address, 0, (byte) bits);
            default -> putShort(address, 0, (short) bits);
        }
    }

    public static void copy(long from, long to, int bytes) {
        if (bytes == 4 || bytes == 8 || bytes == 1 || bytes == 2) {
            put(to, bytes, get(from, bytes));
        } else if (FOREIGN) {
            ForeignMemory.copy(from, to, bytes);
        } else {
            RawMemory.copy(from, to, bytes);
        }
    }

    public static void fill(long address, int bytes, byte value) {
        if (FOREIGN) ForeignMemory.fill(address, bytes, value);
        else RawMemory.fill(address, bytes, value);
    }

    /** Fills {@code count} elements of an array of numbers, which has room, from an address aligned to their size. */
    public static void toArray(long address, Object array, int index, int count) {
        if (FOREIGN) ForeignMemory.toArray(address, array, index, count);
        else RawMemory.toArray(address, array, index, count);
    }

    /** The reverse of {@link #toArray}. */
    public static void fromArray(Object array, int index, int count, long address) {
        if (FOREIGN) ForeignMemory.fromArray(array, index, count, address);
        else RawMemory.fromArray(array, index, count, address);
    }
}
