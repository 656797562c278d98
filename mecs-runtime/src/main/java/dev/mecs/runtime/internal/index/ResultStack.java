package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.spi.Searcher;

/**
 * Holds the results of one thread's searches while they are being iterated. Each search takes the next places of an
 * array, and gives them back at its end if no later one lies above them, so nested loops reuse the same few.
 *
 * <p>A loop that is left early never says so, and its places stay taken until the call ends. A full array is therefore
 * not grown but replaced, and lives on only while some iterator still holds it.
 */
public final class ResultStack {
    /** The places before this one hold {@link Searcher#START}, {@link Searcher#END} and the first free place. */
    static final int HEADER = 3;

    private static final int TOP = 2;
    private static final int MIN_CAPACITY = 64;
    private static final int LARGEST_DOUBLED = 1 << 17;

    private long[] results = empty(0);

    private static long[] empty(int capacity) {
        long[] array = new long[HEADER + capacity];
        array[TOP] = HEADER;
        return array;
    }

    /** An array of results that is no stack, and that {@link #release} leaves alone. */
    static long[] fixed(int count) {
        return resizeFixed(new long[0], count);
    }

    static long[] resizeFixed(long[] array, int count) {
        long[] fitting = array.length < HEADER + count ? new long[HEADER + count + count / 4] : array;
        fitting[Searcher.START] = HEADER;
        fitting[Searcher.END] = HEADER + (long) count;
        return fitting;
    }

    /** Gives back every place, when no iterator can be used any more. */
    public void clear() {
        results[TOP] = HEADER;
    }

    /** Leaves the present array to the iterators that hold it. */
    public void abandon() {
        results = empty(0);
    }

    /** Takes places for that many results. The array that it gives says where they are. */
    public long[] push(int count) {
        if (count > results.length - results[TOP]) {
            int doubled = 2 * Math.min(results.length, LARGEST_DOUBLED);
            results = empty(Math.max(Math.max(MIN_CAPACITY, doubled), count + count / 2));
        }
        long[] array = results;
        array[Searcher.START] = array[TOP];
        array[TOP] += count;
        array[Searcher.END] = array[TOP];
        return array;
    }

    public static void release(long[] array, int start, int end) {
        if (array[TOP] == end) array[TOP] = start;
    }
}
