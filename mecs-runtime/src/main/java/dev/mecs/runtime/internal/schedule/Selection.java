package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.Table;

/**
 * The rows of a block: whole pages, of which small tables give several, or single rows gathered from one table. It
 * holds numbers only, since storing a reference costs a GC barrier.
 */
final class Selection {
    /** The feed of rows that are never pending. */
    static final int NO_FEED = -1;

    private static final int MAX_PAGES = 64;

    /** The table rows to gather from. The caller fills it. */
    final int[] tableRows = new int[Page.ROWS];

    /** For each gathered row of the block, where its page is. */
    final long[] addresses = new long[Page.ROWS];

    // Of gathered rows these hold one entry, for the first row's page.
    private final int[] locations = new int[MAX_PAGES];
    private final int[] feeds = new int[MAX_PAGES];
    private final int[] starts = new int[MAX_PAGES + 1];
    private int pages;
    private int firstGathered = -1;

    /** Starts a selection of whole pages. */
    void clear() {
        pages = 0;
        firstGathered = -1;
    }

    boolean hasRoom(int rows) {
        return pages < MAX_PAGES && rows() + rows <= Page.ROWS;
    }

    void add(Page page, int rows, int feed) {
        locations[pages] = page.location(0);
        feeds[pages] = feed;
        starts[pages + 1] = starts[pages] + rows;
        pages++;
    }

    /** Selects some of {@link #tableRows}. */
    void gather(Table table, int feed, int from, int rows) {
        clear();
        add(table.page(tableRows[from] >>> Page.SHIFT), rows, feed);
        firstGathered = from;
        for (int row = 0; row < rows; row++) {
            addresses[row] = table.page(tableRows[from + row] >>> Page.SHIFT).address();
        }
    }

    boolean isGathered() {
        return firstGathered >= 0;
    }

    int firstGathered() {
        return firstGathered;
    }

    int rows() {
        return starts[pages];
    }

    int pages() {
        return pages;
    }

    Page page(Store store, int entry) {
        return store.pageOf(locations[entry]);
    }

    /** The block's row at which an entry begins, and the one before it ends. */
    int start(int entry) {
        return starts[entry];
    }

    int feed(int entry) {
        return feeds[entry];
    }

    int entryOf(int row) {
        int entry = 0;
        for (int step = Integer.highestOneBit(pages - 1); step > 0; step >>= 1) {
            entry += entry + step < pages && starts[entry + step] <= row ? step : 0;
        }
        return entry;
    }

    /** A row's number in its table, given its entry and that entry's page. */
    int tableRow(Page page, int entry, int row) {
        return isGathered() ? tableRows[firstGathered + row] : page.tableRow(row - starts[entry]);
    }
}
