package dev.mecs.runtime.internal.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing sequence of frames on the heap. All numbers in it are little-endian. */
public final class FrameBuffer {
    /** The most bytes that one queue holds: 32 million small messages. */
    public static final int MAX_SIZE = 512 << 20;

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] EMPTY = {};

    private byte[] bytes = EMPTY;
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        size = 0;
    }

    public void append(FrameBuffer frames) {
        append(frames, 0, frames.size);
    }

    /** Copies the frames that lie between two positions of another buffer. */
    public void append(FrameBuffer frames, int from, int to) {
        if (to > from) {
            int at = extend(to - from);
            System.arraycopy(frames.bytes, from, bytes, at, to - from);
        }
    }

    /** Appends another buffer's frames and empties it. If this one is empty they trade arrays instead of copying. */
    public void takeFrom(FrameBuffer frames) {
        if (size == 0 && frames.size > 0) {
            byte[] unused = bytes;
            bytes = frames.bytes;
            size = frames.size;
            frames.bytes = unused;
        } else {
            append(frames);
        }
        frames.size = 0;
    }

    /** Whether both hold the same frames. */
    public boolean sameAs(FrameBuffer other) {
        return firstDifference(other) < 0;
    }

    /** The position of the first byte that differs, or -1. */
    public int firstDifference(FrameBuffer other) {
        return Arrays.mismatch(bytes, 0, size, other.bytes, 0, other.size);
    }

    /** Adds {@code length} undefined bytes and gives their position. */
    int extend(int length) {
        int at = size;
        if (length > bytes.length - at) {
            grow(length);
        }
        size = at + length;
        return at;
    }

    private void grow(int length) {
        if (length > MAX_SIZE - size) {
            throw new IllegalStateException("More than " + (MAX_SIZE >> 20)
                    + " MiB of messages and commands are waiting for one tick. Queue fewer, or tick more often.");
        }
        bytes = Arrays.copyOf(bytes, Math.min(MAX_SIZE, Math.max(size + length, Math.max(64, bytes.length * 2))));
    }

    void truncate(int position) {
        size = position;
    }

    long get(int position, int scalarSize) {
        return switch (scalarSize) {
            case 4 -> (int) INTS.get(bytes, position);
            case 8 -> (long) LONGS.get(bytes, position);
            case 1 -> bytes[position];
            default -> (short) SHORTS.get(bytes, position);
        };
    }

    void put(int position, int scalarSize, long bits) {
        switch (scalarSize) {
            case 4 -> INTS.set(bytes, position, (int) bits);
            case 8 -> LONGS.set(bytes, position, bits);
            case 1 -> bytes[position] = (byte) bits;
            default -> SHORTS.set(bytes, position, (short) bits);
        }
    }
}
