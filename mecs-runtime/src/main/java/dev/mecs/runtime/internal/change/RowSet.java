package dev.mecs.runtime.internal.change;

import dev.mecs.runtime.spi.Matches;
import java.util.Arrays;

/**
 * A set of a table's rows, as a bit for each row. Each page also has a bit in a summary, so that empty pages are
 * skipped. Changes are tracked with these sets and never with counters, so nothing can overflow.
 *
 * <p>A <i>span</i> is up to eight pages out of eight neighbouring ones, and never crosses a multiple of 64 pages. It is
 * given as its first page, and a mask in which bit n stands for the page n after that.
 *
 * <p>The {@code unsummarised} methods touch only what belongs to their pages, so several threads may call them for
 * different pages. Afterwards one thread must call {@link #updateSummary} for those of the pages that have got rows,
 * unless they were in the summary already. A page may stay in it without rows.
 */
public class RowSet {
    /** A page has two to the power of this many rows. */
    public static final int PAGE_SHIFT = Matches.PAGE_SHIFT;

    /** The span that has only its first page. */
    public static final int ONE_PAGE = 1;

    private static final int PAGE_ROWS = 1 << PAGE_SHIFT;
    private static final int WORDS_PER_PAGE = PAGE_ROWS / Long.SIZE;

    /** So that a long has a bit for each word of a span. */
    private static final int SPAN_PAGES = Long.SIZE / WORDS_PER_PAGE;

    private static final long[] NONE = {};

    // Most tables are small. So a set is this one word, which is its own summary, until a row past it is needed.
    private long small;

    // From then on it is whole pages, and the word above is 0.
    private long[] words = NONE;
    private long[] pages = NONE;

    /** Makes room for the rows below {@code count}. */
    public final void ensureRows(int count) {
        if (count > Long.SIZE && (count - 1) >> 6 >= words.length) {
            growTo(((count - 1) >>> PAGE_SHIFT) + 1);
        }
    }

    private void growTo(int pageCount) {
        int capacity = Math.max(pageCount, words.length / WORDS_PER_PAGE * 5 / 4);
        long[] morePages = Arrays.copyOf(pages, (capacity + Long.SIZE - 1) / Long.SIZE);
        words = Arrays.copyOf(words, capacity * WORDS_PER_PAGE);
        pages = morePages;
        if (small != 0) {
            words[0] = small;
            pages[0] = 1;
            small = 0;
        }
    }

    /** Whether it has never had room for more than 64 rows. */
    public final boolean isSmall() {
        return words == NONE;
    }

    /**
     * Adds a row that there is room for, to a set whose summary is up to date. Returns true if no row near it was in
     * the set, as for the first of all.
     */
    public final boolean add(int row) {
        long word = word(row);
        addUnsummarised(row);
        if (word != 0) {
            return false;
        }
        summarise(row >>> PAGE_SHIFT);
        return true;
    }

    private void summarise(int page) {
        if (!isSmall()) pages[page >>> 6] |= 1L << page;
    }

    /** Adds any number, growing as needed. So the set also serves for entity indices. */
    public final void include(int row) {
        includeWord(row, 1L << row);
    }

    /** Adds those of the 64 numbers around {@code row} whose bits are set, of which there is at least one. */
    public final void includeWord(int row, long bits) {
        ensureRows(row + 1);
        addWordUnsummarised(row, bits);
        summarise(row >>> PAGE_SHIFT);
    }

    /** Adds the rows from {@code from} up to {@code to}, growing as needed. */
    public final void addRange(int from, int to) {
        ensureRows(to);
        int row = from;
        while (row < to) {
            int inWord = Math.min(to - row, Long.SIZE - (row & (Long.SIZE - 1)));
            addWordUnsummarised(row, -1L >>> -inWord << row);
            summarise(row >>> PAGE_SHIFT);
            row += inWord;
        }
    }

    /** A bit for each of the 64 numbers around {@code row}. */
    public final long word(int row) {
        if (isSmall()) return row >>> 6 == 0 ? small : 0;
        return row >>> 6 < words.length ? words[row >>> 6] : 0;
    }

    public final boolean contains(int row) {
        return (word(row) >>> row & 1) != 0;
    }

    /** Removes any number. Its page may stay in the summary, which {@link #next} and {@link #nextWord} allow for. */
    public final void exclude(int row) {
        excludeWord(row, 1L << row);
    }

    /** Like {@link #exclude}, for those of the 64 numbers around {@code row} whose bits are set. */
    public final void excludeWord(int row, long bits) {
        retainUnsummarised(row, ~bits);
    }

    public final void set(int row, boolean included) {
        if (included) include(row);
        else exclude(row);
    }

    /** The first multiple of 64 from {@code from} on, which is one too, whose {@link #word} is not 0; or -1. */
    public final int nextWord(int from) {
        return word(from) != 0 ? from : Math.max(-1, next(from) & -Long.SIZE);
    }

    /** The first row from {@code from} on that is in the set, or -1. */
    public final int next(int from) {
        int page = from >>> PAGE_SHIFT;
        int row = nextRow(page, from & (PAGE_ROWS - 1));
        while (row == PAGE_ROWS) {
            page = nextPage(page + 1);
            if (page < 0) return -1;
            row = nextRow(page, 0);
        }
        return page << PAGE_SHIFT | row;
    }

    public final void addUnsummarised(int row) {
        addWordUnsummarised(row, 1L << row);
    }

    /** Adds each of {@code count} listed rows, from {@code from} on, whose flag is not 0. The flags begin at 0. */
    public final void addFlaggedUnsummarised(int[] rows, int from, int count, byte[] flags) {
        long[] all = words;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            if (flags[i] == 0) continue;
            if (all == NONE) small |= 1L << row;
            else all[row >>> 6] |= 1L << row;
        }
    }

    /** Adds those of the 64 rows around {@code row} whose bits are set. */
    public final void addWordUnsummarised(int row, long bits) {
        if (row >>> 6 == 0 && isSmall()) small |= bits;
        else words[row >>> 6] |= bits;
    }

    /** Removes those of the 64 rows around {@code row} whose bits are not set. */
    public final void retainUnsummarised(int row, long bits) {
        if (row >>> 6 < words.length) words[row >>> 6] &= bits;
        if (row >>> 6 == 0) small &= bits;
    }

    /** Adds a page's first {@code rows} rows, of which there is at least one. */
    public final void addPage(int page, int rows) {
        if (isSmall()) small |= -1L >>> -rows;
        else addPageOfMany(page, rows);
    }

    private void addPageOfMany(int page, int rows) {
        summarise(page);
        int first = page * WORDS_PER_PAGE;
        if (rows == PAGE_ROWS) {
            // The JIT unrolls a loop of known length.
            for (int i = 0; i < WORDS_PER_PAGE; i++) words[first + i] = -1;
            return;
        }
        int last = first + ((rows - 1) >>> 6);
        for (int i = first; i < last; i++) words[i] = -1;
        words[last] |= -1L >>> -rows;
    }

    public final void removePage(int page) {
        removePageUnsummarised(page);
        if (!isSmall()) pages[page >>> 6] &= ~(1L << page);
    }

    /** The span that begins at a page, with all of its pages that are in the summary. A small set gives 0. */
    public final int spanAt(int first) {
        return isSmall() ? 0 : (int) (pages[first >>> 6] >>> first) & ((1 << SPAN_PAGES) - 1);
    }

    public final void removePageUnsummarised(int page) {
        if (isSmall()) {
            small = 0;
            return;
        }
        for (int i = 0; i < WORDS_PER_PAGE; i++) words[page * WORDS_PER_PAGE + i] = 0;
    }

    /** Sets the summary's bit for each page of a span to whether it has rows in the set. Says whether any has. */
    public final boolean updateSummary(int first, int span) {
        if (isSmall()) return small != 0;
        long filled = 0;
        for (int left = span; left != 0; left &= left - 1) {
            int page = first + Integer.numberOfTrailingZeros(left);
            long any = 0;
            for (int i = 0; i < WORDS_PER_PAGE; i++) any |= words[page * WORDS_PER_PAGE + i];
            filled |= oneIfAny(any) << page;
        }
        pages[first >>> 6] = (pages[first >>> 6] & ~((long) span << first)) | filled;
        return filled != 0;
    }

    private static long oneIfAny(long word) {
        return (word | -word) >>> 63;
    }

    public final void addAll(RowSet other) {
        if (!other.isSmall()) {
            addPagesOf(other);
        } else if (isSmall()) {
            small |= other.small;
        } else if (other.small != 0) {
            includeWord(0, other.small);
        }
    }

    private void addPagesOf(RowSet other) {
        long[] from = other.words;
        if (from.length > words.length) {
            growTo(from.length / WORDS_PER_PAGE);
        }
        long[] to = words;
        for (int group = 0; group < Math.min(pages.length, other.pages.length); group++) {
            long left = other.pages[group];
            if (isCrowded(left)) {
                for (int i = firstWord(group, left), end = endOfWords(group, left); i < end; i++) to[i] |= from[i];
                left = 0;
            }
            for (; left != 0; left &= left - 1) {
                int first = firstWord(group, left);
                for (int i = 0; i < WORDS_PER_PAGE; i++) to[first + i] |= from[first + i];
            }
            pages[group] |= other.pages[group];
        }
    }

    /** Whether so many of a group's 64 pages are in the summary that one vectorised loop over them all is faster. */
    private static boolean isCrowded(long pages) {
        return Long.bitCount(pages) > Long.SIZE / 2;
    }

    private static int firstWord(int group, long pages) {
        return (group * Long.SIZE + Long.numberOfTrailingZeros(pages)) * WORDS_PER_PAGE;
    }

    private static int endOfWords(int group, long pages) {
        return ((group + 1) * Long.SIZE - Long.numberOfLeadingZeros(pages)) * WORDS_PER_PAGE;
    }

    public final void clear() {
        if (isSmall()) small = 0;
        else clearPages();
    }

    private void clearPages() {
        for (int group = 0; group < pages.length; group++) {
            long left = pages[group];
            if (isCrowded(left)) {
                Arrays.fill(words, firstWord(group, left), endOfWords(group, left), 0);
                left = 0;
            }
            for (; left != 0; left &= left - 1) {
                removePageUnsummarised(group * Long.SIZE + Long.numberOfTrailingZeros(left));
            }
            pages[group] = 0;
        }
    }

    /** The first page from {@code from} on that is in the summary, or -1. It may be empty, or past the table's end. */
    public final int nextPage(int from) {
        if (isSmall()) return from == 0 && small != 0 ? 0 : -1;
        int group = from >>> 6;
        long left = group < pages.length ? pages[group] & -1L << from : 0;
        while (left == 0) {
            if (++group >= pages.length) return -1;
            left = pages[group];
        }
        return group * Long.SIZE + Long.numberOfTrailingZeros(left);
    }

    /** The first of a page's rows from {@code from} on that is in the set, or else the size of a full page. */
    public final int nextRow(int page, int from) {
        if (isSmall()) {
            long left = word(page << PAGE_SHIFT | from) & -1L << from;
            return left == 0 ? PAGE_ROWS : Long.numberOfTrailingZeros(left);
        }
        int first = page * WORDS_PER_PAGE;
        for (int i = from >>> 6; i < Math.min(WORDS_PER_PAGE, words.length - first); i++) {
            long left = i == from >>> 6 ? words[first + i] & -1L << from : words[first + i];
            if (left != 0) {
                return i * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return PAGE_ROWS;
    }

    /** How many of a page's first {@code size} rows are in the set, which has room for them. */
    public final int count(int page, int size) {
        if (isSmall()) return page == 0 && size > 0 ? Long.bitCount(small << -Math.min(size, Long.SIZE)) : 0;
        int first = page * WORDS_PER_PAGE;
        int count = 0;
        if (size == PAGE_ROWS) {
            for (int i = 0; i < WORDS_PER_PAGE; i++) count += Long.bitCount(words[first + i]);
        } else if (size > 0) {
            int last = first + ((size - 1) >>> 6);
            for (int i = first; i < last; i++) count += Long.bitCount(words[i]);
            count += Long.bitCount(words[last] << -size);
        }
        return count;
    }

    /**
     * Removes a page's rows without updating the summary, and lists the first {@code count}, which it must have. It may
     * overwrite the entries after those.
     */
    public final void takeUnsummarised(int page, int count, int[] rows) {
        takeUnsummarised(page, PackedBytes.nonZero(wordCounts(page)), count, 0, rows, 0);
    }

    /**
     * The same for a span, whose rows are listed from {@code at} on.
     *
     * @param filled a bit for each word that has rows, counted from the first page's first, in just the span's pages
     * @param base the number to give to the first row of the span's first page
     */
    public final void takeUnsummarised(int first, long filled, int count, int base, int[] rows, int at) {
        int end = at + count;
        if (isSmall()) {
            list(small, base, rows, at, end);
            small = 0;
            return;
        }
        // Scattered rows defeat branch prediction. So this lists three rows for each word that has any. If it had
        // fewer, the next word's rows overwrite the spare entries.
        long[] all = words;
        int next = at;
        for (long left = filled; left != 0; left &= left - 1) {
            int index = Long.numberOfTrailingZeros(left);
            long word = all[first * WORDS_PER_PAGE + index];
            all[first * WORDS_PER_PAGE + index] = 0;
            int start = base + index * Long.SIZE;
            int inWord = Long.bitCount(word);
            if (inWord > 3 || next + 2 >= rows.length) {
                list(word, start, rows, next, end);
            } else {
                rows[next] = start + Long.numberOfTrailingZeros(word);
                word &= word - 1;
                rows[next + 1] = start + Long.numberOfTrailingZeros(word);
                word &= word - 1;
                rows[next + 2] = start + Long.numberOfTrailingZeros(word);
            }
            next += inWord;
        }
    }

    /** The number of rows in each word of a page that there is room for, as {@link PackedBytes}. */
    public final long wordCounts(int page) {
        if (isSmall()) return Long.bitCount(small);
        long counts = 0;
        for (int i = 0; i < WORDS_PER_PAGE; i++) {
            counts |= (long) Long.bitCount(words[page * WORDS_PER_PAGE + i]) << (i * Byte.SIZE);
        }
        return counts;
    }

    /** Lists a word's rows from one place up to at most another. */
    private static void list(long word, int start, int[] rows, int from, int to) {
        int next = from;
        for (long left = word; left != 0 && next < to; left &= left - 1) {
            rows[next++] = start + Long.numberOfTrailingZeros(left);
        }
    }

    /** Whether so few of a page's rows are wanted that visiting them singly beats copying whole columns. */
    public static boolean isSparse(int count, int size) {
        return count * 6 <= size;
    }
}
