package dev.mecs.runtime.internal.memory;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/**
 * {@link Memory} through the segments of {@link ForeignHeap}. An address is a segment's number in its high half, and an
 * offset in its low half. One segment over all memory would be simpler, but making it needs a JVM flag.
 *
 * <p>A segment is read through its {@link ByteBuffer} view, which code compiled for Java 17 can call directly.
 */
final class ForeignMemory {
    /** A power of two, so that masking a number replaces the array's bounds check. */
    static final int MAX_SEGMENTS = 1 << 14;

    /** A segment as the other kinds of array, for bulk copies. */
    private record Views(ShortBuffer shorts, LongBuffer longs, FloatBuffer floats, DoubleBuffer doubles) {}

    // These never grow, so a thread that was handed an address sees its segment without a lock.
    private static final ByteBuffer[] SEGMENTS = new ByteBuffer[MAX_SEGMENTS];
    private static final IntBuffer[] WORDS = new IntBuffer[MAX_SEGMENTS];
    private static final Views[] VIEWS = new Views[MAX_SEGMENTS];

    private ForeignMemory() {}

    static void register(int number, ByteBuffer segment) {
        SEGMENTS[number] = segment;
        WORDS[number] = segment.asIntBuffer();
        VIEWS[number] = new Views(
                segment.asShortBuffer(), segment.asLongBuffer(), segment.asFloatBuffer(), segment.asDoubleBuffer());
    }

    static int numberOf(long address) {
        return (int) (address >>> Integer.SIZE) & (MAX_SEGMENTS - 1);
    }

    static byte getByte(long address, int offset) {
        return SEGMENTS[numberOf(address)].get((int) address + offset);
    }

    static void putByte(long address, int offset, byte value) {
        SEGMENTS[numberOf(address)].put((int) address + offset, value);
    }

    static short getShort(long address, int offset) {
        return SEGMENTS[numberOf(address)].getShort((int) address + offset);
    }

    static void putShort(long address, int offset, short value) {
        SEGMENTS[numberOf(address)].putShort((int) address + offset, value);
    }

    static int getInt(long address, int offset) {
        return WORDS[numberOf(address)].get(((int) address + offset) >>> 2);
    }

    static void putInt(long address, int offset, int value) {
        WORDS[numberOf(address)].put(((int) address + offset) >>> 2, value);
    }

    static long getLong(long address, int offset) {
        return SEGMENTS[numberOf(address)].getLong((int) address + offset);
    }

    static void putLong(long address, int offset, long value) {
        SEGMENTS[numberOf(address)].putLong((int) address + offset, value);
    }

    static void copy(long from, long to, int bytes) {
        SEGMENTS[numberOf(to)].put((int) to, SEGMENTS[numberOf(from)], (int) from, bytes);
    }

    static void fill(long address, int bytes, byte value) {
        for (int offset = 0; offset < bytes; offset++) {
            putByte(address, offset, value);
        }
    }

    static void toArray(long address, Object array, int index, int count) {
        Views views = VIEWS[numberOf(address)];
        if (array instanceof float[] floats) {
            views.floats.get((int) address >>> 2, floats, index, count);
        } else if (array instanceof int[] ints) {
            WORDS[numberOf(address)].get((int) address >>> 2, ints, index, count);
        } else if (array instanceof long[] longs) {
            views.longs.get((int) address >>> 3, longs, index, count);
        } else if (array instanceof double[] doubles) {
            views.doubles.get((int) address >>> 3, doubles, index, count);
        } else if (array instanceof short[] shorts) {
            views.shorts.get((int) address >>> 1, shorts, index, count);
        } else {
            SEGMENTS[numberOf(address)].get((int) address, (byte[]) array, index, count);
        }
    }

    static void fromArray(Object array, int index, int count, long address) {
        Views views = VIEWS[numberOf(address)];
        if (array instanceof float[] floats) {
            views.floats.put((int) address >>> 2, floats, index, count);
        } else if (array instanceof int[] ints) {
            WORDS[numberOf(address)].put((int) address >>> 2, ints, index, count);
        } else if (array instanceof long[] longs) {
            views.longs.put((int) address >>> 3, longs, index, count);
        } else if (array instanceof double[] doubles) {
            views.doubles.put((int) address >>> 3, doubles, index, count);
        } else if (array instanceof short[] shorts) {
            views.shorts.put((int) address >>> 1, shorts, index, count);
        } else {
            SEGMENTS[numberOf(address)].put((int) address, (byte[]) array, index, count);
        }
    }
}
