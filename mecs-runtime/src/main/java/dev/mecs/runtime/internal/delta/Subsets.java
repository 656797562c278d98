package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteReader;

/**
 * Encodes which of up to 64 candidates are chosen, where both ends know the candidates. Each set is a word, with a bit
 * for each member. The code says all, none, a bit for each candidate, or a list of ranks, whichever is shortest.
 */
public final class Subsets {
    static final int NONE = 0b10;

    private static final int MASK = 0b000;
    private static final int LIST = 0b100;
    private static final int MODE_BITS = 3;

    private Subsets() {}

    /** The set of the first members, from 1 to 64 of them. */
    static long first(int count) {
        return -1L >>> -count;
    }

    /** The bits that {@link #write} takes. */
    static int size(int chosen, int candidates) {
        if (chosen == candidates) return 1;
        return chosen == 0 ? 2 : MODE_BITS + Math.min(candidates, listSize(chosen, candidates));
    }

    private static int listSize(int chosen, int candidates) {
        return BitWriter.sizeOfNumber(chosen - 1) + chosen * rankWidth(candidates);
    }

    private static int rankWidth(int candidates) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(candidates - 1);
    }

    public static void write(BitWriter out, long chosen, long candidates) {
        int count = Long.bitCount(candidates);
        if (chosen == candidates) {
            out.flag(true);
        } else if (chosen == 0) {
            out.write(NONE, 2);
        } else if (listSize(Long.bitCount(chosen), count) < count) {
            out.write(LIST, MODE_BITS);
            out.number(Long.bitCount(chosen) - 1);
            for (long left = chosen; left != 0; left &= left - 1) {
                out.write(rankOfLowest(left, candidates), rankWidth(count));
            }
        } else {
            long ranks = ranksOf(chosen, candidates);
            out.write(MASK, MODE_BITS);
            out.write(ranks, Math.min(count, Integer.SIZE));
            out.write(ranks >>> Integer.SIZE, Math.max(0, count - Integer.SIZE));
        }
    }

    private static long ranksOf(long chosen, long candidates) {
        if (areFirst(candidates)) return chosen;
        long ranks = 0;
        for (long left = chosen; left != 0; left &= left - 1) {
            ranks |= 1L << rankOfLowest(left, candidates);
        }
        return ranks;
    }

    /** Whether no member is missing below the highest, so that each one's rank is its place. */
    private static boolean areFirst(long candidates) {
        return (candidates & (candidates + 1)) == 0;
    }

    private static int rankOfLowest(long members, long candidates) {
        return Long.bitCount(candidates & (Long.lowestOneBit(members) - 1));
    }

    public static long read(BitReader in, long candidates) {
        if (in.flag()) return candidates;
        if (in.flag()) return 0;
        int count = Long.bitCount(candidates);
        long ranks = 0;
        if (in.flag()) {
            for (int left = in.number(count - 1) + 1; left > 0; left--) {
                long rank = in.read(rankWidth(count));
                ByteReader.require(rank < count, "A delta names an entity that the view does not have.");
                ranks |= 1L << rank;
            }
        } else {
            ranks = in.read(Math.min(count, Integer.SIZE)) | in.read(Math.max(0, count - Integer.SIZE)) << Integer.SIZE;
        }
        if (areFirst(candidates)) {
            return ranks;
        }
        long chosen = 0;
        for (long left = candidates; ranks != 0; left &= left - 1, ranks >>>= 1) {
            chosen |= Long.lowestOneBit(left) & -(ranks & 1);
        }
        return chosen;
    }
}
