package dev.mecs.runtime.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows that have changed, as a bit for each location: those that direct accessors wrote in one column set, or those
 * that were toggled. Finding a row's table takes several dependent loads, which would cost more than the change. So
 * that is done on publishing, once for 64 rows.
 *
 * <p>If a row moves before then, the wrong row is marked. That is harmless: marks are an upper bound, and a move marks
 * its own rows.
 */
public final class LocationMarks {
    private static final int WORDS_PER_PAGE = Page.ROWS / Long.SIZE;

    private final Store store;
    // Null where the marks are of toggles.
    private final @Nullable ColumnSet written;
    private long[] words = {};

    // The words that are not zero. It has room for all, so marking makes no call that would keep the JIT from moving
    // work out of a loop.
    private int[] used = {};
    private int usedCount;

    LocationMarks(Store store, @Nullable ColumnSet written) {
        this.written = written;
        this.store = store;
    }

    void ensurePages(int count) {
        if (count * WORDS_PER_PAGE > words.length) {
            used = Arrays.copyOf(used, Math.max(count * WORDS_PER_PAGE, words.length + words.length / 4));
            words = Arrays.copyOf(words, used.length);
        }
    }

    public void add(int location) {
        add(location, 1L << location);
    }

    /** Adds those of the 64 rows around a location whose bits are set, of which there is at least one. */
    void add(int location, long bits) {
        long word = words[location >>> 6];
        words[location >>> 6] = word | bits;
        if (word == 0) used[usedCount++] = location >>> 6;
    }

    /** Marks the rows in their tables, and forgets them. */
    void drain() {
        for (; usedCount > 0; usedCount--) {
            int index = used[usedCount - 1];
            Page page = store.pageOf(index << 6);
            // The page may have been freed since.
            if (page.id() == index / WORDS_PER_PAGE) {
                int tableRow = page.tableRow(Page.rowOf(index << 6));
                if (written == null) store.markToggled(page, tableRow, words[index]);
                else written.mark(page, tableRow, words[index]);
            }
            words[index] = 0;
        }
    }
}
