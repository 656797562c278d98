package dev.mecs.runtime.internal.codec;

import java.util.Arrays;

/** A growing sequence of frames on the heap. All numbers in it are little-endian. */
public final class FrameBuffer extends ByteWriter {
    /** Takes over an array that is full of frames. */
    public static FrameBuffer wrap(byte[] frames) {
        FrameBuffer buffer = new FrameBuffer();
        buffer.bytes = frames;
        buffer.size = frames.length;
        return buffer;
    }

    public FrameBuffer copy() {
        FrameBuffer copy = new FrameBuffer();
        copy.append(this);
        return copy;
    }

    /** Whether both hold the same frames. */
    public boolean sameAs(FrameBuffer other) {
        return firstDifference(other) < 0;
    }

    /** The position of the first byte that differs, or -1. */
    public int firstDifference(FrameBuffer other) {
        return Arrays.mismatch(bytes, 0, size, other.bytes, 0, other.size);
    }
}
