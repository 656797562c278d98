package dev.mecs.runtime.internal.memory;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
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
 * <p>Code compiled for Java 17 cannot name a segment's class. So scalars go through {@link VarHandle}s, and bulk copies
 * through a segment's buffer views. Those would do for scalars too, but the JIT repeats their checks for each access.
 */
final class ForeignMemory {
    /** A power of two, so that masking a number replaces the array's bounds check. */
    static final int MAX_SEGMENTS = 1 << 14;

    /** A segment as each kind of array. */
    private record Views(
            ByteBuffer bytes,
            ShortBuffer shorts,
            IntBuffer ints,
            LongBuffer longs,
            FloatBuffer floats,
            DoubleBuffer doubles) {}

    private static final VarHandle BYTE = handleOf("JAVA_BYTE");
    private static final VarHandle SHORT = handleOf("JAVA_SHORT_UNALIGNED");
    private static final VarHandle INT = handleOf("JAVA_INT_UNALIGNED");
    private static final VarHandle LONG = handleOf("JAVA_LONG_UNALIGNED");

    // These never grow, so a thread that was handed an address sees its segment without a lock.
    private static final Object[] SEGMENTS = newSegmentArray();
    private static final Views[] VIEWS = new Views[MAX_SEGMENTS];

    private ForeignMemory() {}

    private static VarHandle handleOf(String layout) {
        try {
            Class<?> layouts = Class.forName("java.lang.foreign.ValueLayout");
            return (VarHandle) layouts.getMethod("varHandle")
                    .invoke(layouts.getField(layout).get(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK has no foreign memory API.", e);
        }
    }

    /** The array has the segments' own class as its type, which spares each access a check of that class. */
    private static Object[] newSegmentArray() {
        try {
            Object empty = Class.forName("java.lang.foreign.MemorySegment")
                    .getField("NULL")
                    .get(null);
            return (Object[]) Array.newInstance(empty.getClass(), MAX_SEGMENTS);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK has no foreign memory API.", e);
        }
    }

    static void register(int number, Object segment, ByteBuffer view) {
        SEGMENTS[number] = segment;
        VIEWS[number] = new Views(
                view,
                view.asShortBuffer(),
                view.asIntBuffer(),
                view.asLongBuffer(),
                view.asFloatBuffer(),
                view.asDoubleBuffer());
    }

    static int numberOf(long address) {
        return (int) (address >>> Integer.SIZE) & (MAX_SEGMENTS - 1);
    }

    private static long offsetOf(long address, int offset) {
        return (address & Integer.MAX_VALUE) + offset;
    }

    static byte getByte(long address, int offset) {
        return (byte) BYTE.get(SEGMENTS[numberOf(address)], offsetOf(address, offset));
    }

    static void putByte(long address, int offset, byte value) {
        BYTE.set(SEGMENTS[numberOf(address)], offsetOf(address, offset), value);
    }

    static short getShort(long address, int offset) {
        return (short) SHORT.get(SEGMENTS[numberOf(address)], offsetOf(address, offset));
    }

    static void putShort(long address, int offset, short value) {
        SHORT.set(SEGMENTS[numberOf(address)], offsetOf(address, offset), value);
    }

    static int getInt(long address, int offset) {
        return (int) INT.get(SEGMENTS[numberOf(address)], offsetOf(address, offset));
    }

    static void putInt(long address, int offset, int value) {
        INT.set(SEGMENTS[numberOf(address)], offsetOf(address, offset), value);
    }

    static int getInt(long anchor, long address, int offset) {
        return (int) INT.get(SEGMENTS[numberOf(anchor)], offsetOf(address, offset));
    }

    static void putInt(long anchor, long address, int offset, int value) {
        INT.set(SEGMENTS[numberOf(anchor)], offsetOf(address, offset), value);
    }

    static int swapInt(long anchor, long address, int offset, int value) {
        return swapInt(SEGMENTS[numberOf(anchor)], offsetOf(address, offset), value);
    }

    private static int swapInt(Object segment, long offset, int value) {
        int old = (int) INT.get(segment, offset);
        INT.set(segment, offset, value);
        return old;
    }

    static long getLong(long address, int offset) {
        return (long) LONG.get(SEGMENTS[numberOf(address)], offsetOf(address, offset));
    }

    static void putLong(long address, int offset, long value) {
        LONG.set(SEGMENTS[numberOf(address)], offsetOf(address, offset), value);
    }

    static void copy(long from, long to, int bytes) {
        VIEWS[numberOf(to)].bytes.put((int) to, VIEWS[numberOf(from)].bytes, (int) from, bytes);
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
            views.ints.get((int) address >>> 2, ints, index, count);
        } else if (array instanceof long[] longs) {
            views.longs.get((int) address >>> 3, longs, index, count);
        } else if (array instanceof double[] doubles) {
            views.doubles.get((int) address >>> 3, doubles, index, count);
        } else if (array instanceof short[] shorts) {
            views.shorts.get((int) address >>> 1, shorts, index, count);
        } else {
            views.bytes.get((int) address, (byte[]) array, index, count);
        }
    }

    static void fromArray(Object array, int index, int count, long address) {
        Views views = VIEWS[numberOf(address)];
        if (array instanceof float[] floats) {
            views.floats.put((int) address >>> 2, floats, index, count);
        } else if (array instanceof int[] ints) {
            views.ints.put((int) address >>> 2, ints, index, count);
        } else if (array instanceof long[] longs) {
            views.longs.put((int) address >>> 3, longs, index, count);
        } else if (array instanceof double[] doubles) {
            views.doubles.put((int) address >>> 3, doubles, index, count);
        } else if (array instanceof short[] shorts) {
            views.shorts.put((int) address >>> 1, shorts, index, count);
        } else {
            views.bytes.put((int) address, (byte[]) array, index, count);
        }
    }
}
