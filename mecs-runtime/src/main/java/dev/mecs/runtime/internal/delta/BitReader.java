package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.spi.LittleEndian;

/** Reads what a {@link BitWriter} wrote, and trusts none of it. Every fault is an {@link IllegalArgumentException}. */
public final class BitReader {
    private static final String CUT_SHORT = "A delta is cut short.";

    private ByteReader in = new ByteReader(new byte[0], 0, 0);
    private byte[] bytes = {};
    private int start;
    private long position;
    private long end;

    /** Starts where that reader stands. It stays there until {@link #finish}. */
    public BitReader from(ByteReader source) {
        in = source;
        bytes = source.array();
        start = source.take(0);
        position = (long) start * Byte.SIZE;
        end = position + (long) source.remaining() * Byte.SIZE;
        return this;
    }

    /** Reads at most 56 bits, without a sign. */
    public long read(int width) {
        ByteReader.require(width <= end - position, CUT_SHORT);
        long bits = peek(position) & ((1L << width) - 1);
        position += width;
        return bits;
    }

    /** At least 56 bits from a position on. Those past the end mean nothing. */
    private long peek(long from) {
        int at = (int) (from >>> 3);
        return (at <= bytes.length - Long.BYTES ? LittleEndian.getLong(bytes, at) : lastBytes(at)) >>> (from & 7);
    }

    private long lastBytes(int from) {
        long bits = 0;
        for (int at = bytes.length - 1; at >= from; at--) {
            bits = bits << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return bits;
    }

    /** Whether these bits come next. It reads nothing. */
    boolean startsWith(long bits, int width) {
        return (peek(position) & ((1L << width) - 1)) == bits;
    }

    public boolean flag() {
        return read(1) != 0;
    }

    /** A number from 0 to {@code highest}. */
    public int number(int highest) {
        long value = numberOfOrder(0);
        ByteReader.require(value <= highest, "A number is out of range.");
        return (int) value;
    }

    /** A number in the exponential Golomb code of that order. One with too many zeros comes out as 2^32 or more. */
    long numberOfOrder(int order) {
        int zeros = Math.min(Integer.SIZE + 1 - order, Long.numberOfTrailingZeros(peek(position)));
        read(zeros + 1);
        return (1L << (zeros + order) | read(zeros + order)) - (1L << order);
    }

    int signed() {
        int length = (int) read(BitWriter.LENGTH_BITS);
        int unsigned = 1 << length | (int) read(length);
        return unsigned >>> 1 ^ -(unsigned & 1);
    }

    /** Reads the lowest bits of each chosen value, and moves it to the nearest number that ends in those bits. */
    void readNearest(int[] values, int from, long chosen, int width) {
        boolean aligned = BitWriter.areAligned(chosen, width);
        if (aligned) align();
        ByteReader.require((long) Long.bitCount(chosen) * width <= end - position, CUT_SHORT);
        if (aligned) {
            int first = (int) (position >>> 3);
            for (int i = 0; i < Long.SIZE; i++) {
                values[from + i] = LittleEndian.getInt(bytes, first + i * Integer.BYTES);
            }
            position += Long.SIZE * Integer.SIZE;
            return;
        }
        int unknown = Integer.SIZE - width;
        long at = position;
        for (long left = chosen; left != 0; left &= left - 1, at += width) {
            int i = from + Long.numberOfTrailingZeros(left);
            values[i] += ((int) peek(at) - values[i]) << unknown >> unknown;
        }
        position = at;
    }

    /** Passes the rest of the last byte, and moves the source to the next. */
    public void finish() {
        align();
        in.take((int) (position >>> 3) - start);
    }

    private void align() {
        ByteReader.require(read((int) -position & 7) == 0, "A delta has bits left over.");
    }
}
