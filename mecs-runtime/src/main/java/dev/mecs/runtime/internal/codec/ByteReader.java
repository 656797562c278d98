package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.LittleEndian;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Reads what a {@link ByteWriter} wrote, and trusts none of it. Every length is checked against the bytes that are
 * there before anything is allocated, and every fault is an {@link IllegalArgumentException}.
 */
public final class ByteReader {
    private byte[] bytes;
    private int end;
    private int position;

    public ByteReader(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        position = from;
        end = to;
    }

    /** Refuses the input unless something holds. */
    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    public int remaining() {
        return end - position;
    }

    public void requireEnd() {
        require(position == end, "There are bytes left over.");
    }

    /** Turns to other bytes. */
    public void wrap(byte[] others, int from, int to) {
        bytes = others;
        position = from;
        end = to;
    }

    public byte[] array() {
        return bytes;
    }

    /** Passes over bytes, and gives where they start in {@link #array}. */
    public int take(int length) {
        require(length <= end - position, "A length claims more bytes than there are.");
        position += length;
        return position - length;
    }

    public long fixed(int scalarSize) {
        return LittleEndian.get(bytes, take(scalarSize), scalarSize);
    }

    public long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) return value;
        }
        throw new IllegalArgumentException("A number is too long.");
    }

    /** A varint from 0 to {@code highest}. */
    public int upTo(int highest) {
        long value = varint();
        require(value >= 0 && value <= highest, "A number is out of range.");
        return (int) value;
    }

    public boolean flag() {
        return upTo(1) == 1;
    }

    /** A count of things that each take at least one of the bytes that follow. */
    public int count() {
        long count = varint();
        require(count >= 0 && count <= remaining(), "A length claims more bytes than there are.");
        return (int) count;
    }

    public byte[] bytes(int length) {
        int from = take(length);
        return Arrays.copyOfRange(bytes, from, from + length);
    }

    public void copyTo(byte[] target, int from, int length) {
        System.arraycopy(bytes, take(length), target, from, length);
    }

    /** Frames that {@link ByteWriter#sized} wrote. They are not checked yet. */
    public FrameBuffer frames() {
        int length = count();
        FrameBuffer frames = new FrameBuffer();
        frames.append(bytes, take(length), length);
        return frames;
    }

    public String text() {
        return new String(bytes(count()), StandardCharsets.UTF_8);
    }

    public Map<String, String> textMap() {
        Map<String, String> map = new LinkedHashMap<>();
        for (int left = count(); left > 0; left--) {
            map.put(text(), text());
        }
        return map;
    }
}
