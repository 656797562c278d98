package dev.mecs.runtime.internal.memory;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Cuts the blocks of all simulations out of a few large segments of the foreign memory API. Freeing a segment stops
 * every thread for a moment, which would be too slow to do for each page.
 *
 * <p>A block takes the smallest gap that fits, and neighbouring gaps merge. A segment that falls empty is freed, except
 * for one small one. The API is called by reflection, since this class is compiled for Java 17.
 */
final class ForeignHeap {
    private static final long SMALLEST_SEGMENT = 256 << 10;
    private static final long LARGEST_SEGMENT = 64 << 20;

    /** A new segment adds this fraction of what is held, so few are needed and little is unused. */
    private static final int GROWTH_DIVISOR = 16;

    private record Segment(AutoCloseable arena, long bytes) {}

    private record Gap(long address, long bytes) implements Comparable<Gap> {
        @Override
        public int compareTo(Gap other) {
            return bytes != other.bytes ? Long.compare(bytes, other.bytes) : Long.compare(address, other.address);
        }
    }

    private static final Map<Integer, Segment> SEGMENTS = new HashMap<>();
    private static final BitSet NUMBERS = new BitSet();
    private static final TreeSet<Gap> BY_SIZE = new TreeSet<>();
    private static final TreeMap<Long, Gap> BY_ADDRESS = new TreeMap<>();
    private static long held;

    private ForeignHeap() {}

    static synchronized long allocate(long wanted) {
        long bytes = Memory.aligned(wanted);
        Gap gap = BY_SIZE.ceiling(new Gap(0, bytes));
        if (gap == null) {
            gap = open(Math.max(bytes, nextSegmentSize()));
        }
        remove(gap);
        if (gap.bytes > bytes) {
            add(new Gap(gap.address + bytes, gap.bytes - bytes));
        }
        return gap.address;
    }

    private static long nextSegmentSize() {
        return Memory.aligned(Math.max(SMALLEST_SEGMENT, Math.min(LARGEST_SEGMENT, held / GROWTH_DIVISOR)));
    }

    static synchronized void free(long address, long wanted) {
        long start = address;
        long end = address + Memory.aligned(wanted);
        Map.Entry<Long, Gap> before = BY_ADDRESS.lowerEntry(start);
        if (before != null && before.getKey() + before.getValue().bytes == start) {
            start = before.getKey();
            remove(before.getValue());
        }
        Gap after = BY_ADDRESS.get(end);
        if (after != null) {
            end += after.bytes;
            remove(after);
        }
        int number = ForeignMemory.numberOf(address);
        long size = Objects.requireNonNull(SEGMENTS.get(number)).bytes;
        boolean kept = size == SMALLEST_SEGMENT && BY_SIZE.ceiling(new Gap(0, size)) == null;
        if (end - start == size && !kept) close(number);
        else add(new Gap(start, end - start));
    }

    private static void add(Gap gap) {
        BY_SIZE.add(gap);
        BY_ADDRESS.put(gap.address, gap);
    }

    private static void remove(Gap gap) {
        BY_SIZE.remove(gap);
        BY_ADDRESS.remove(gap.address);
    }

    private static Gap open(long bytes) {
        // Numbers start at 1, since the address 0 means "none".
        int number = NUMBERS.nextClearBit(1);
        if (number == ForeignMemory.MAX_SEGMENTS) {
            throw new OutOfMemoryError("All simulations together hold " + held + " bytes off-heap, and no more fit.");
        }
        try {
            Object arena = (Object) method("Arena", "ofShared").invokeExact();
            Object segment = (Object) method("Arena", "allocate", long.class, long.class)
                    .invokeExact(arena, bytes, (long) Memory.ALIGNMENT);
            Object view = (Object) method("MemorySegment", "asByteBuffer").invokeExact(segment);
            ForeignMemory.register(number, segment, ((ByteBuffer) view).order(ByteOrder.nativeOrder()));
            SEGMENTS.put(number, new Segment((AutoCloseable) arena, bytes));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("This JDK has no foreign memory API.", e);
        }
        NUMBERS.set(number);
        held += bytes;
        return new Gap((long) number << Integer.SIZE, bytes);
    }

    /**
     * A method of one of the API's interfaces, with {@code Object} for each class in its signature. That needs no
     * casts, for which the JDK would take several milliseconds to make classes.
     */
    private static MethodHandle method(String owner, String name, Class<?>... parameters)
            throws ReflectiveOperationException {
        MethodHandle typed = MethodHandles.publicLookup()
                .unreflect(Class.forName("java.lang.foreign.".concat(owner)).getMethod(name, parameters));
        return MethodHandles.explicitCastArguments(typed, typed.type().erase());
    }

    private static void close(int number) {
        Segment segment = Objects.requireNonNull(SEGMENTS.remove(number));
        NUMBERS.clear(number);
        held -= segment.bytes;
        try {
            segment.arena.close();
        } catch (Exception e) {
            throw new IllegalStateException("A segment that holds no block is still in use.", e);
        }
    }
}
