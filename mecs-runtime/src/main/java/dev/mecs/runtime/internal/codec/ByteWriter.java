package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.spi.LittleEndian;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/** A growing array of bytes, with the encodings that all formats share. {@link ByteReader} reads them. */
public class ByteWriter {
    /** The most bytes that one holds. For a queue, that is 32 million small messages. */
    public static final int MAX_SIZE = 512 << 20;

    private static final byte[] EMPTY = {};
    private static final int MAX_VARINT_SIZE = 10;

    byte[] bytes = EMPTY;
    int size;

    public final int size() {
        return size;
    }

    public final boolean isEmpty() {
        return size == 0;
    }

    public final void clear() {
        size = 0;
    }

    /** The array, which the next write may replace. */
    public final byte[] array() {
        return bytes;
    }

    /** A copy of the bytes. */
    public final byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public final void append(ByteWriter other) {
        append(other, 0, other.size);
    }

    /** Copies what lies between two positions of another. */
    public final void append(ByteWriter other, int from, int to) {
        append(other.bytes, from, to - from);
    }

    public final void append(byte[] source, int from, int length) {
        if (length > 0) {
            int at = extend(length);
            System.arraycopy(source, from, bytes, at, length);
        }
    }

    /** Appends another's bytes and empties it. If this one is empty they trade arrays instead of copying. */
    public final void takeFrom(ByteWriter other) {
        if (size == 0 && other.size > 0) {
            byte[] unused = bytes;
            bytes = other.bytes;
            size = other.size;
            other.bytes = unused;
        } else {
            append(other);
        }
        other.size = 0;
    }

    /**
     * Empties another that has just been read, and takes over its array if that held far more than this does. Then only
     * one of the two arrays grows large, and it is still in the cache when it is written again.
     */
    public final void recycle(ByteWriter used) {
        if (size < used.size / 4) {
            System.arraycopy(bytes, 0, used.bytes, 0, size);
            byte[] unused = bytes;
            bytes = used.bytes;
            used.bytes = unused;
        }
        used.size = 0;
    }

    public final void fixed(int scalarSize, long bits) {
        int at = extend(scalarSize);
        LittleEndian.put(bytes, at, scalarSize, bits);
    }

    /** Seven bits to a byte, lowest first, with the top bit set in all but the last. */
    public final void varint(long value) {
        int at = extend(MAX_VARINT_SIZE);
        long left = value;
        for (; left >>> 7 != 0; left >>>= 7) {
            bytes[at++] = (byte) (left | 0x80);
        }
        bytes[at] = (byte) left;
        size = at + 1;
    }

    public final void flag(boolean value) {
        fixed(1, value ? 1 : 0);
    }

    /** The length and then the bytes. */
    public final void sized(ByteWriter other) {
        varint(other.size);
        append(other);
    }

    /** The length and then the UTF-8. */
    public final void text(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        varint(utf8.length);
        append(utf8, 0, utf8.length);
    }

    public final void textMap(Map<String, String> map) {
        varint(map.size());
        map.forEach((key, value) -> {
            text(key);
            text(value);
        });
    }

    /** Adds {@code length} undefined bytes and gives their position. */
    public final int extend(int length) {
        int at = size;
        if (length > bytes.length - at) {
            grow(length);
        }
        size = at + length;
        return at;
    }

    /** Makes room for bytes past the end, up to a position, without adding them. */
    final void reserve(int end) {
        if (end > bytes.length) {
            grow(end - size);
        }
    }

    private void grow(int length) {
        if (length > MAX_SIZE - size) {
            throw new IllegalStateException("More than " + (MAX_SIZE >> 20)
                    + " MiB of messages, commands or changes are waiting for one tick. Make"
                    + " fewer, or tick more often.");
        }
        try {
            bytes = Arrays.copyOf(bytes, Math.min(MAX_SIZE, Math.max(size + length, Math.max(64, bytes.length * 2))));
        } catch (OutOfMemoryError full) {
            throw Heap.noSpaceFor("more than " + size + " bytes of waiting messages, commands or changes", full);
        }
    }

    public final void truncate(int position) {
        size = position;
    }
}
