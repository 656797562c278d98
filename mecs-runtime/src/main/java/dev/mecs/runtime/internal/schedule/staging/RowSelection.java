package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import java.util.Arrays;

/**
 * Says which rows a staged block holds: whole pages, of which small tables give several, or single rows gathered from
 * one table. It holds numbers only, since storing a reference costs a GC barrier.
 */
public final class RowSelection {
    /** In place of an entry of the system's cursor, for rows that are never pending. */
    public static final int NOT_PENDING = -1;

    private static final int MAX_PAGES = 64;

    /** The table rows to gather from. The caller fills it. */
    public final int[] tableRows = new int[Page.ROWS];

    /** For each gathered row of the block, where its entity's slot is: four bytes a row into its page. */
    final long[] slots = new long[Page.ROWS];

    /** Which gathered rows a component has changed in, until {@link #markChanged}. */
    final boolean[] changed = new boolean[Page.ROWS];

    // Of gathered rows these hold one entry, for the first row's page.
    private final int[] locations = new int[MAX_PAGES];
    private final long[] pageAddresses = new long[MAX_PAGES];
    private final int[] firstTableRows = new int[MAX_PAGES];
    private final int[] tableEntries = new int[MAX_PAGES];
    private final int[] starts = new int[MAX_PAGES + 1];
    private int pages;
    private int firstGathered = -1;

    /** Starts a selection of whole pages. */
    public void clear() {
        pages = 0;
        firstGathered = -1;
    }

    public boolean hasSpace(int rows) {
        return pages < MAX_PAGES && rows() + rows <= Page.ROWS;
    }

    public void add(Page page, int rows, int tableEntry) {
        locations[pages] = page.location(0);
        pageAddresses[pages] = page.address();
        firstTableRows[pages] = page.tableRow(0);
        tableEntries[pages] = tableEntry;
        starts[pages + 1] = starts[pages] + rows;
        pages++;
    }

    /** Selects some of {@link #tableRows}. */
    public void gather(Table table, int tableEntry, int from, int rows) {
        clear();
        add(table.page(tableRows[from] >>> Page.SHIFT), rows, tableEntry);
        firstGathered = from;
        for (int row = 0; row < rows; row++) {
            int tableRow = tableRows[from + row];
            slots[row] = table.page(tableRow >>> Page.SHIFT).address() + (long) Page.rowOf(tableRow) * Integer.BYTES;
        }
    }

    boolean isGathered() {
        return firstGathered >= 0;
    }

    /** Where a gathered row is in a column of this width, which begins {@code offset} into each page. */
    long cell(int row, long offset, int width) {
        return slots[row] + offset + (long) Page.rowOf(tableRows[firstGathered + row]) * (width - Integer.BYTES);
    }

    void markChanged(RowSet marks) {
        int rows = rows();
        for (int row = 0; row < rows; row++) {
            if (changed[row]) {
                changed[row] = false;
                marks.addUnsummarised(tableRows[firstGathered + row]);
            }
        }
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

    int tableEntry(int entry) {
        return tableEntries[entry];
    }

    private int entryOf(int row) {
        return pages == 1 ? 0 : search(row);
    }

    private int search(int row) {
        int found = Arrays.binarySearch(starts, 0, pages, row);
        return found < 0 ? -found - 2 : found;
    }

    /** A row's number in its table. */
    int tableRow(int entry, int row) {
        return isGathered() ? tableRows[firstGathered + row] : firstTableRows[entry] + row - starts[entry];
    }

    int entitySlot(int row) {
        if (isGathered()) {
            return Memory.getInt(slots[row]);
        }
        int entry = entryOf(row);
        return Memory.getInt(pageAddresses[entry] + (long) (row - starts[entry]) * Integer.BYTES);
    }
}
