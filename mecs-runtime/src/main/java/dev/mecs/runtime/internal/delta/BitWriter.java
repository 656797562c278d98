package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.spi.LittleEndian;

/** Appends bits to a {@link ByteWriter}, filling each byte from its lowest bit. {@link BitReader} reads them. */
public final class BitWriter {
    /** The bits that say which of an int's is its highest. */
    static final int LENGTH_BITS = 5;

    private ByteWriter out = new ByteWriter();
    // The bits of the unfinished byte, which the output does not have yet.
    private long waiting;
    private int waitingCount;

    /** Starts at the end of those bytes. Nothing else may write to them until {@link #finish}. */
    public BitWriter into(ByteWriter bytes) {
        out = bytes;
        waiting = 0;
        waitingCount = 0;
        return this;
    }

    /** How many bits the output holds. */
    public long position() {
        return (long) out.size() * Byte.SIZE + waitingCount;
    }

    /** Writes the lowest bits of a value, at most 56. */
    public void write(long value, int width) {
        long bits = waiting | (value & ((1L << width) - 1)) << waitingCount;
        int count = waitingCount + width;
        int at = out.extend(Long.BYTES);
        LittleEndian.putLong(out.array(), at, bits);
        out.truncate(at + (count >>> 3));
        waiting = bits >>> (count & -Byte.SIZE);
        waitingCount = count & 7;
    }

    public void flag(boolean value) {
        write(value ? 1 : 0, 1);
    }

    /** Writes a number from 0 up, as the Elias gamma code of one more than it. Small numbers take few bits. */
    public void number(int value) {
        long next = value + 1L;
        int zeros = Long.SIZE - 1 - Long.numberOfLeadingZeros(next);
        write(1L << zeros, zeros + 1);
        write(next, zeros);
    }

    /**
     * Writes numbers below 2^32 in the exponential Golomb code of an order, which is below 32. With order 0 that is the
     * code of {@link #number}, and each further order takes a bit more for 0 and a bit less for a large number.
     */
    void writeNumbers(long[] values, int count, int order) {
        int at = out.extend((count + 1) * (Long.BYTES + 1));
        byte[] bytes = out.array();
        long bits = waiting;
        int filled = waitingCount;
        for (int i = 0; i < count; i++) {
            long next = values[i] + (1L << order);
            int width = Long.SIZE - 1 - Long.numberOfLeadingZeros(next);
            filled += width - order;
            if (filled + width >= Long.SIZE - 1) {
                // The zeros and the rest do not fit one word together.
                LittleEndian.putLong(bytes, at, bits);
                at += filled >>> 3;
                bits = 0;
                filled &= 7;
            }
            bits |= ((next ^ 1L << width) << 1 | 1) << filled;
            filled += width + 1;
            LittleEndian.putLong(bytes, at, bits);
            at += filled >>> 3;
            bits >>>= filled & -Byte.SIZE;
            filled &= 7;
        }
        out.truncate(at);
        waiting = bits;
        waitingCount = filled;
    }

    /** Writes a number of either sign, but not 0, in about five bits more than its magnitude has. */
    void signed(int value) {
        // The sign goes into the lowest bit. The highest set bit follows from the length.
        int unsigned = value << 1 ^ value >> 31;
        int length = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(unsigned);
        write((long) unsigned << LENGTH_BITS | length, LENGTH_BITS + length);
    }

    static int sizeOfNumber(int value) {
        return 2 * (Long.SIZE - Long.numberOfLeadingZeros(value + 1L)) - 1;
    }

    /** Whether these values start at a byte, which lets them be copied as they are. */
    static boolean areAligned(long chosen, int width) {
        return chosen == -1 && width == Integer.SIZE;
    }

    /** Writes the lowest bits of those of the 64 values from a place on whose bits are set. */
    void writeChosen(int[] values, int from, long chosen, int width) {
        if (areAligned(chosen, width)) {
            finish();
            int at = out.extend(Long.SIZE * Integer.BYTES);
            byte[] bytes = out.array();
            for (int i = 0; i < Long.SIZE; i++) LittleEndian.putInt(bytes, at + i * Integer.BYTES, values[from + i]);
            return;
        }
        int at = out.extend(Long.bitCount(chosen) * Integer.BYTES + Long.BYTES);
        byte[] bytes = out.array();
        long mask = (1L << width) - 1;
        long bits = waiting;
        int filled = waitingCount;
        for (long left = chosen; left != 0; left &= left - 1) {
            bits |= (values[from + Long.numberOfTrailingZeros(left)] & mask) << filled;
            filled += width;
            LittleEndian.putLong(bytes, at, bits);
            at += filled >>> 3;
            bits >>>= filled & -Byte.SIZE;
            filled &= 7;
        }
        out.truncate(at);
        waiting = bits;
        waitingCount = filled;
    }

    /** Fills the last byte with zeros. */
    public void finish() {
        write(0, -waitingCount & 7);
    }
}
