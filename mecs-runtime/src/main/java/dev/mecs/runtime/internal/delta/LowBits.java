package dev.mecs.runtime.internal.delta;

/**
 * Encodes one lane of up to 64 changed records by only the lowest bits of each code. The view takes the number with
 * those bits that is nearest to the code that it holds.
 *
 * <p>The writer does not know which earlier code that is, but it knows a <i>distance</i> that none of them is farther
 * than, and sends enough bits for that. So the result is exact from any state since the baseline.
 *
 * <p>Codes go in rounds, each with one width, so that one entity that jumps does not widen all the others.
 */
public final class LowBits {
    private static final int WIDTH_BITS = 5;

    /** How a lane starts whose first round has all its codes, with all their bits. */
    private static final int ALL_IN_FULL = (Integer.SIZE - 1) << 1 | 1;

    // By the bits of a distance, a bit for each code that has such a distance. All are 0 between calls.
    private final long[] byLength = new long[Integer.SIZE + 1];

    /**
     * Writes neighbouring codes. Their distances lie at the same places, may have either sign, and are 0 for codes that
     * have not changed.
     */
    public void write(BitWriter out, int[] codes, int[] distances, int from, int count, int laneWidth) {
        long lengths = 0;
        for (int i = 0; i < count; i++) {
            int length = Integer.SIZE - Integer.numberOfLeadingZeros(Math.abs(distances[from + i]));
            byLength[length] |= 1L << i;
            lengths |= 1L << length;
        }
        long left = Subsets.first(count);
        while (lengths > 1) {
            int width = widthFor(lengths, laneWidth);
            long later = lengthsToPutOff(lengths, Long.bitCount(left), laneWidth);
            long chosen = 0;
            for (long taken = lengths & ~later; taken != 0; taken &= taken - 1) {
                chosen |= byLength[Long.numberOfTrailingZeros(taken)];
                byLength[Long.numberOfTrailingZeros(taken)] = 0;
            }
            Subsets.write(out, chosen, left);
            out.write(width - 1L, WIDTH_BITS);
            out.writeChosen(codes, from, chosen, width);
            left &= ~chosen;
            lengths = later;
        }
        byLength[0] = 0;
        if (left != 0) Subsets.write(out, 0, left);
    }

    /** The width that serves the longest of a set of lengths. It has one more bit, for the direction. */
    private static int widthFor(long lengths, int laneWidth) {
        return lengths <= 1 ? 0 : Math.min(laneWidth, Long.SIZE - Long.numberOfLeadingZeros(lengths));
    }

    /** The shorter lengths that it pays best to leave out of this round, if any. */
    private long lengthsToPutOff(long lengths, int count, int laneWidth) {
        int width = widthFor(lengths, laneWidth);
        long best = 0;
        int bestSaving = 0;
        long shorter = 0;
        int shorterCount = 0;
        for (long left = lengths; (left & (left - 1)) != 0; left &= left - 1) {
            shorter |= Long.lowestOneBit(left);
            shorterCount += Long.bitCount(byLength[Long.numberOfTrailingZeros(left)]);
            int saving = shorterCount * (width - widthFor(shorter, laneWidth))
                    - Subsets.size(count - shorterCount, count)
                    - WIDTH_BITS;
            if (saving > bestSaving) {
                best = shorter;
                bestSaving = saving;
            }
        }
        return best;
    }

    /**
     * Like {@link #write}, but with all the bits of all the codes if any has changed. That takes less time at both
     * ends, and suits bytes that cross no network.
     */
    public static void writeInFull(BitWriter out, int[] codes, int[] distances, int from, int count, int laneWidth) {
        int unchanged = 0;
        while (unchanged < count && distances[from + unchanged] == 0) unchanged++;
        long all = Subsets.first(count);
        Subsets.write(out, unchanged == count ? 0 : all, all);
        if (unchanged < count) {
            out.write(laneWidth - 1L, WIDTH_BITS);
            out.writeChosen(codes, from, all, laneWidth);
        }
    }

    /** Whether the next lane changes no code. */
    public static boolean changesNothing(BitReader in) {
        return in.startsWith(Subsets.NONE, 2);
    }

    /** Whether the next lane replaces all its codes, so that the earlier ones are not needed. */
    public static boolean replacesAll(BitReader in) {
        return in.startsWith(ALL_IN_FULL, 1 + WIDTH_BITS);
    }

    /** Brings neighbouring codes up to date. */
    public static void read(BitReader in, int[] codes, int from, int count) {
        long left = Subsets.first(count);
        while (left != 0) {
            long chosen = Subsets.read(in, left);
            if (chosen == 0) return;
            in.readNearest(codes, from, chosen, (int) in.read(WIDTH_BITS) + 1);
            left &= ~chosen;
        }
    }
}
