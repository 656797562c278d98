package dev.mecs.runtime.internal.change;

import java.util.Arrays;

/**
 * A set of a table's rows, as a bit for each row. Each page also has a state, so that a whole page is added without
 * setting its bits, and a bit in a summary, so that empty pages are skipped. Changes are tracked with these sets and
 * never with counters, so nothing can overflow.
 *
 * <p>The {@code unsummarised} methods touch only what belongs to one page, so several threads may call them for
 * different pages. Afterwards one thread must call {@link #updateSummary} for those pages.
 */
public class RowSet {
    /** A page has two to the power of this many rows. */
    public static final int PAGE_SHIFT = 9;

    private static final int PAGE_ROWS = 1 << PAGE_SHIFT;
    private static final int WORDS_PER_PAGE = PAGE_ROWS / Long.SIZE;
    /** The page's words may have bits set. Without this flag they are zero. */
    private static final byte SOME = 1;
    /** Every row of the page is in the set, whatever its words say. */
    private static final byte ALL = 2;

    private long[] words = new long[WORDS_PER_PAGE];
    private byte[] states = new byte[1];
    private long[] pages = new long[1];

    public void ensurePages(int count) {
        if (count > states.length) {
            int capacity = Math.max(count, states.length * 3 / 2);
            words = Arrays.copyOf(words, capacity * WORDS_PER_PAGE);
            states = Arrays.copyOf(states, capacity);
            pages = Arrays.copyOf(pages, (capacity + Long.SIZE - 1) / Long.SIZE);
        }
    }

    public void add(int row) {
        addUnsummarised(row);
        int page = row >>> PAGE_SHIFT;
        pages[page >>> 6] |= 1L << page;
    }

    /** Adds any number, growing as needed. So the set also serves for entity indices. */
    public void include(int row) {
        ensurePages((row >>> PAGE_SHIFT) + 1);
        add(row);
    }

    /** Adds those of the 64 numbers around {@code row} whose bits are set, of which there is at least one. */
    public void includeWord(int row, long bits) {
        include((row & -Long.SIZE) | Long.numberOfTrailingZeros(bits));
        words[row >>> 6] |= bits;
    }

    /** A bit for each of the 64 numbers around {@code row}. */
    public long word(int row) {
        int page = row >>> PAGE_SHIFT;
        return page >= states.length ? 0 : (states[page] & ALL) != 0 ? -1 : words[row >>> 6];
    }

    /** The first row from {@code from} on that is in the set, or -1. */
    public int next(int from) {
        int page = from >>> PAGE_SHIFT;
        int row = page < states.length ? nextRow(page, from & (PAGE_ROWS - 1)) : PAGE_ROWS;
        while (row == PAGE_ROWS) {
            page = nextPage(page + 1);
            if (page < 0) return -1;
            row = nextRow(page, 0);
        }
        return page << PAGE_SHIFT | row;
    }

    public void addUnsummarised(int row) {
        words[row >>> 6] |= 1L << row;
        // Neighbouring pages' states share a cache line, so threads write one only when it changes.
        if ((states[row >>> PAGE_SHIFT] & SOME) == 0) {
            states[row >>> PAGE_SHIFT] |= SOME;
        }
    }

    public void addPageUnsummarised(int page) {
        states[page] |= ALL;
    }

    public void removePageUnsummarised(int page) {
        if ((states[page] & SOME) != 0) {
            for (int i = 0; i < WORDS_PER_PAGE; i++) {
                words[page * WORDS_PER_PAGE + i] = 0;
            }
        }
        states[page] = 0;
    }

    /** Sets a page's bit in the summary to whether it has rows in the set, and returns that. */
    public boolean updateSummary(int page) {
        boolean any = states[page] != 0;
        pages[page >>> 6] = any ? pages[page >>> 6] | 1L << page : pages[page >>> 6] & ~(1L << page);
        return any;
    }

    public void addFirstPages(int count) {
        ensurePages(count);
        for (int page = 0; page < count; page++) {
            addPageUnsummarised(page);
            pages[page >>> 6] |= 1L << page;
        }
    }

    public void addAll(RowSet other) {
        ensurePages(other.states.length);
        for (int group = 0; group < other.pages.length; group++) {
            for (long left = other.pages[group]; left != 0; left &= left - 1) {
                int page = group * Long.SIZE + Long.numberOfTrailingZeros(left);
                states[page] |= other.states[page];
                if (states[page] == SOME) {
                    for (int i = 0; i < WORDS_PER_PAGE; i++) {
                        words[page * WORDS_PER_PAGE + i] |= other.words[page * WORDS_PER_PAGE + i];
                    }
                }
            }
            pages[group] |= other.pages[group];
        }
    }

    public void clear() {
        for (int group = 0; group < pages.length; group++) {
            for (long left = pages[group]; left != 0; left &= left - 1) {
                removePageUnsummarised(group * Long.SIZE + Long.numberOfTrailingZeros(left));
            }
            pages[group] = 0;
        }
    }

    /** The first page from {@code from} on that has rows in the set, or -1. The table may no longer have it. */
    public int nextPage(int from) {
        for (int group = from >>> 6; group < pages.length; group++) {
            long left = group == from >>> 6 ? pages[group] & -1L << from : pages[group];
            if (left != 0) {
                return group * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return -1;
    }

    /** The first of a page's rows from {@code from} on that is in the set, or else the size of a full page. */
    public int nextRow(int page, int from) {
        if ((states[page] & ALL) != 0) {
            return from;
        }
        for (int i = from >>> 6; i < WORDS_PER_PAGE; i++) {
            long word = words[page * WORDS_PER_PAGE + i];
            long left = i == from >>> 6 ? word & -1L << from : word;
            if (left != 0) {
                return i * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return PAGE_ROWS;
    }

    /** How many of a page's first {@code size} rows are in the set. */
    public int count(int page, int size) {
        if ((states[page] & ALL) != 0) {
            return size;
        }
        int count = 0;
        if (size == PAGE_ROWS) {
            // The JIT unrolls a loop of known length.
            for (int i = 0; i < WORDS_PER_PAGE; i++) {
                count += Long.bitCount(words[page * WORDS_PER_PAGE + i]);
            }
            return count;
        }
        for (int i = 0; i < size >>> 6; i++) {
            count += Long.bitCount(words[page * WORDS_PER_PAGE + i]);
        }
        int rest = size & (Long.SIZE - 1);
        return rest == 0 ? count : count + Long.bitCount(words[page * WORDS_PER_PAGE + (size >>> 6)] << -rest);
    }

    /**
     * Removes a page's rows without updating the summary, and lists the first {@code count} of them in {@code rows},
     * from {@code at} on. The page must have that many.
     */
    public void takeUnsummarised(int page, int count, int[] rows, int at) {
        int first = page * WORDS_PER_PAGE;
        if ((states[page] & ALL) != 0) {
            Arrays.fill(words, first, first + WORDS_PER_PAGE, -1);
            states[page] = SOME;
        }
        // Scattered rows defeat branch prediction, so nothing here branches on where they are.
        int filled = 0;
        for (int i = 0; i < WORDS_PER_PAGE; i++) {
            filled |= isNotZero(words[first + i]) << i;
        }
        for (int i = 0; i < count; i++) {
            int index = first + Integer.numberOfTrailingZeros(filled);
            long word = words[index];
            long rest = word & (word - 1);
            rows[at + i] = index * Long.SIZE + Long.numberOfTrailingZeros(word);
            words[index] = rest;
            filled &= filled - 1 + isNotZero(rest);
        }
        if (filled == 0) {
            states[page] = 0;
        }
        removePageUnsummarised(page);
    }

    private static int isNotZero(long word) {
        return (int) ((word | -word) >>> 63);
    }

    /** Whether so few of a page's rows are wanted that visiting them singly beats copying whole columns. */
    public static boolean isSparse(int count, int size) {
        return count * 6 <= size;
    }
}
