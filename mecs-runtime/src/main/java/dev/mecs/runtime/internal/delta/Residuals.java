package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteReader;
import java.util.Arrays;

/**
 * Encodes up to 64 numbers that are mostly zero or small: which of them are not zero, and then those in an exponential
 * Golomb code whose order suits them.
 */
final class Residuals {
    private final long[] ranks = new long[RecordLanes.SLOTS];

    void write(BitWriter out, int[] values, int count) {
        long nonZero = 0;
        for (int i = 0; i < count; i++) {
            nonZero |= (long) ((values[i] | -values[i]) >>> 31) << i;
        }
        Subsets.write(out, nonZero, Subsets.first(count));
        if (nonZero == 0) {
            return;
        }
        int size = 0;
        int lengths = 0;
        for (long left = nonZero; left != 0; left &= left - 1) {
            int value = values[Long.numberOfTrailingZeros(left)];
            // The order is -1, 1, -2, 2 and so on.
            int rank = (value << 1 ^ value >> 31) - 1;
            ranks[size++] = Integer.toUnsignedLong(rank);
            lengths += Integer.SIZE - Integer.numberOfLeadingZeros(rank);
        }
        int order = Math.min(Integer.SIZE - 1, lengths / size);
        out.number(order);
        out.writeNumbers(ranks, size, order);
    }

    void read(BitReader in, int[] values, int count) {
        Arrays.fill(values, 0, count, 0);
        long nonZero = Subsets.read(in, Subsets.first(count));
        int order = nonZero == 0 ? 0 : in.number(Integer.SIZE - 1);
        for (long left = nonZero; left != 0; left &= left - 1) {
            long folded = in.numberOfOrder(order) + 1;
            ByteReader.require(folded >>> Integer.SIZE == 0, "A number is out of range.");
            values[Long.numberOfTrailingZeros(left)] = (int) (folded >>> 1 ^ -(folded & 1));
        }
    }
}
