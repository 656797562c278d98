package dev.mecs.runtime.internal.store;

import java.util.Arrays;

/**
 * A set of a table's rows: a bit per row, and a summary bit per page. Change is tracked with these and never with
 * counters, so nothing can overflow.
 *
 * <p>The {@code quietly} methods touch one page's own words, so threads may call them for different pages. Afterwards
 * one thread must {@link #settle} those pages.
 */
public final class RowSet {
    private static final int WORDS_PER_PAGE = Page.ROWS / Long.SIZE;

    private long[] words = new long[WORDS_PER_PAGE];
    private long[] pages = new long[1];

    void ensurePages(int count) {
        if (count * WORDS_PER_PAGE > words.length) {
            int capacity = Math.max(count, words.length / WORDS_PER_PAGE * 3 / 2);
            words = Arrays.copyOf(words, capacity * WORDS_PER_PAGE);
            pages = Arrays.copyOf(pages, (capacity + Long.SIZE - 1) / Long.SIZE);
        }
    }

    void add(int row) {
        addQuietly(row);
        int page = row >>> Page.SHIFT;
        pages[page >>> 6] |= 1L << page;
    }

    public void addQuietly(int row) {
        words[row >>> 6] |= 1L << row;
    }

    /** Adds every row of a page, or removes every one. */
    public void fillQuietly(int page, boolean present) {
        long word = present ? -1 : 0;
        for (int i = 0; i < WORDS_PER_PAGE; i++) {
            words[page * WORDS_PER_PAGE + i] = word;
        }
    }

    /** Makes a page's summary bit true to its rows, and gives it. */
    public boolean settle(int page) {
        long any = 0;
        for (int i = 0; i < WORDS_PER_PAGE; i++) {
            any |= words[page * WORDS_PER_PAGE + i];
        }
        pages[page >>> 6] = any != 0 ? pages[page >>> 6] | 1L << page : pages[page >>> 6] & ~(1L << page);
        return any != 0;
    }

    public void addFirstPages(int count) {
        ensurePages(count);
        for (int page = 0; page < count; page++) {
            fillQuietly(page, true);
            pages[page >>> 6] |= 1L << page;
        }
    }

    void addAll(RowSet other) {
        ensurePages(other.words.length / WORDS_PER_PAGE);
        for (int group = 0; group < other.pages.length; group++) {
            for (long left = other.pages[group]; left != 0; left &= left - 1) {
                int first = (group * Long.SIZE + Long.numberOfTrailingZeros(left)) * WORDS_PER_PAGE;
                for (int i = 0; i < WORDS_PER_PAGE; i++) {
                    words[first + i] |= other.words[first + i];
                }
            }
            pages[group] |= other.pages[group];
        }
    }

    public void clear() {
        for (int group = 0; group < pages.length; group++) {
            for (long left = pages[group]; left != 0; left &= left - 1) {
                fillQuietly(group * Long.SIZE + Long.numberOfTrailingZeros(left), false);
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

    /** The first of a page's rows from {@code from} on that is in the set, or {@link Page#ROWS}. */
    public int nextRow(int page, int from) {
        for (int i = from >>> 6; i < WORDS_PER_PAGE; i++) {
            long word = words[page * WORDS_PER_PAGE + i];
            long left = i == from >>> 6 ? word & -1L << from : word;
            if (left != 0) {
                return i * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return Page.ROWS;
    }

    /** How many of a page's first {@code size} rows are in the set. */
    public int count(int page, int size) {
        int count = 0;
        for (int i = 0; i < size >>> 6; i++) {
            count += Long.bitCount(words[page * WORDS_PER_PAGE + i]);
        }
        int rest = size & (Long.SIZE - 1);
        return rest == 0 ? count : count + Long.bitCount(words[page * WORDS_PER_PAGE + (size >>> 6)] << -rest);
    }

    /** Whether so few of a page's rows are wanted that visiting them singly beats copying whole columns. */
    public static boolean isSparse(int count, int size) {
        return count * 12 <= size;
    }
}
