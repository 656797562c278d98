package dev.mecs.runtime.internal.net.fragment;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A Reed-Solomon erasure code. A delta's data fragments have the indices below their count, and its parity fragments
 * follow them. Any {@code count} of them all give the delta back.
 *
 * <p>Parity fragment {@code i} is the sum of each data fragment {@code j} divided by {@code i ^ j}, byte by byte in
 * GF(256). Those factors form a Cauchy matrix, of which every square part can be inverted.
 */
public final class Parity {
    /** The most data fragments that parity protects. */
    public static final int MAX_DATA = 128;

    /** The most fragments, parity included. */
    public static final int MAX_TOTAL = 256;

    /** What {@link #needed} gives if parity cannot protect a delta. */
    public static final int IMPOSSIBLE = -1;

    /** The share of deltas that may be lost. The next delta makes up for each. */
    private static final double TOLERATED = 0.005;

    /** The same for a delta of one fragment, whose parity would double its cost. It falls with the count. */
    private static final double TOLERATED_ALONE = 0.08;

    /** The same for a chained delta, whose loss holds up the later ones for a round trip. */
    private static final double TOLERATED_CHAINED = 0.002;

    private static final int FIELD = 256;
    private static final int POLYNOMIAL = 0x11D;
    private static final byte[][] PRODUCTS = new byte[FIELD][FIELD];
    private static final int[] INVERSES = new int[FIELD];

    static {
        for (int a = 1; a < FIELD; a++) {
            for (int b = 1; b < FIELD; b++) {
                int doubled = (PRODUCTS[a][b >> 1] & 0xFF) << 1;
                int product = (doubled < FIELD ? doubled : doubled ^ POLYNOMIAL) ^ (b & 1) * a;
                PRODUCTS[a][b] = (byte) product;
                if (product == 1) INVERSES[a] = b;
            }
        }
    }

    private Parity() {}

    /** How many parity fragments that many data fragments need on a path with that loss, or {@link #IMPOSSIBLE}. */
    public static int needed(int count, double loss, boolean chained) {
        double wanted = 1 - (chained ? TOLERATED_CHAINED : Math.max(TOLERATED, TOLERATED_ALONE / count));
        // The chance that the delta is completed by exactly this parity fragment: a negative binomial distribution.
        double chance = Math.pow(1 - loss, count);
        double completed = 0;
        for (int parity = 0; count <= MAX_DATA && count + parity <= MAX_TOTAL; parity++) {
            completed += chance;
            if (completed >= wanted) return parity;
            chance *= loss * (count + parity) / (parity + 1);
        }
        return IMPOSSIBLE;
    }

    /** Computes the parity fragment with that index. */
    public static byte[] encode(byte[] delta, int index) {
        int length = Fragments.length(delta.length);
        byte[] parity = new byte[length];
        for (int data = 0, from = 0; from < delta.length; data++, from += length) {
            addMultiple(parity, INVERSES[index ^ data], delta, from, Math.min(length, delta.length - from));
        }
        return parity;
    }

    /** Rebuilds a delta of that size from as many fragments, by their indices, as it has data fragments. */
    public static byte[] decode(int size, Map<Integer, byte[]> fragments) {
        int count = fragments.size();
        int length = Fragments.length(size);
        byte[] delta = new byte[count * length];
        fragments.forEach((index, bytes) -> {
            if (index < count) System.arraycopy(bytes, 0, delta, index * length, Math.min(length, bytes.length));
        });
        int[] missing = IntStream.range(0, count)
                .filter(index -> !fragments.containsKey(index))
                .toArray();
        byte[][] equations = fragments.keySet().stream()
                .filter(index -> index >= count)
                .map(index -> equation(index, Objects.requireNonNull(fragments.get(index)), delta, count, missing))
                .toArray(byte[][]::new);
        solve(equations, length);
        for (int i = 0; i < missing.length; i++) {
            System.arraycopy(equations[i], 0, delta, missing[i] * length, length);
        }
        return Arrays.copyOf(delta, size);
    }

    /** What the missing fragments contribute to a parity fragment, followed by the factor of each. */
    private static byte[] equation(int index, byte[] parity, byte[] known, int count, int[] missing) {
        int length = known.length / count;
        byte[] row = Arrays.copyOf(parity, length + missing.length);
        for (int data = 0; data < count; data++) {
            addMultiple(row, INVERSES[index ^ data], known, data * length, length);
        }
        for (int i = 0; i < missing.length; i++) {
            row[length + i] = (byte) INVERSES[index ^ missing[i]];
        }
        return row;
    }

    /** Gauss-Jordan elimination. No pivot of a Cauchy matrix is zero, so no rows are swapped. */
    private static void solve(byte[][] rows, int firstFactor) {
        for (int pivot = 0; pivot < rows.length; pivot++) {
            byte[] scaled = new byte[rows[pivot].length];
            addMultiple(scaled, INVERSES[rows[pivot][firstFactor + pivot] & 0xFF], rows[pivot], 0, scaled.length);
            for (byte[] row : rows) {
                addMultiple(row, row[firstFactor + pivot] & 0xFF, scaled, 0, scaled.length);
            }
            rows[pivot] = scaled;
        }
    }

    private static void addMultiple(byte[] sum, int factor, byte[] bytes, int from, int length) {
        byte[] products = PRODUCTS[factor];
        for (int i = 0; i < length; i++) {
            sum[i] ^= products[bytes[from + i] & 0xFF];
        }
    }
}
