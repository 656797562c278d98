package dev.mecs.runtime.spi;

import java.util.BitSet;
import java.util.Objects;

/** A fixed number of bits. As bytes, bit {@code n} is bit {@code n % 8} of byte {@code n / 8}. */
public final class BitArray {
    private final BitSet bits;
    private final int length;

    public BitArray(int length) {
        bits = new BitSet(length);
        this.length = length;
    }

    public int length() {
        return length;
    }

    public boolean get(int index) {
        return bits.get(Objects.checkIndex(index, length));
    }

    public void set(int index, boolean value) {
        bits.set(Objects.checkIndex(index, length), value);
    }

    /** How many are set. */
    public int count() {
        return bits.cardinality();
    }

    /** The first from {@code from} on that is not set, or the length. */
    public int nextClear(int from) {
        return Math.min(bits.nextClearBit(from), length);
    }

    /** Up to {@code most} bits from {@code from} on, without the zero bytes at their end. */
    public byte[] toBytes(int from, int most) {
        return bits.get(from, from + Math.min(most, length - from)).toByteArray();
    }

    /**
     * Sets the bits before {@code from}, and those that {@link #toBytes} gave from there on.
     *
     * @throws IllegalArgumentException if one lies past the end
     */
    public void include(int from, byte[] bytes) {
        BitSet given = BitSet.valueOf(bytes);
        if (from < 0 || given.length() > length - from) {
            throw new IllegalArgumentException("A bit lies past the end of its array.");
        }
        bits.set(0, from);
        given.stream().forEach(index -> bits.set(from + index));
    }
}
