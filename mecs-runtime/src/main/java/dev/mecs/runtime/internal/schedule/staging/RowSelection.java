package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.EntityIndex;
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

    /** So that a long has a bit for each. */
    static final int MAX_PAGES = Long.SIZE;

    /** The table rows to gather from. The caller fills it. */
    public final int[] tableRows = new int[Page.ROWS];

    /** By row of the block, where it is stored. For whole pages only {@link #locate} fills it. */
    final int[] locations = new int[Page.ROWS];

    /** Where the gathered rows are. */
    final GatheredCells cells = new GatheredCells(locations);

    /** 1 for each gathered row in which a component has changed, until it is marked. */
    final byte[] changed = new byte[Page.ROWS];

    /** For each whole page, the place of the columns that {@link #findPlaces} was last given, or 0 if it has none. */
    final long[] places = new long[MAX_PAGES];

    /** For each entry, the block's row at which it begins and the one before it ends. */
    final int[] starts = new int[MAX_PAGES + 1];

    // Of gathered rows these hold one entry, for the first row's page.
    final int[] pageIds = new int[MAX_PAGES];
    private final int[] tableEntries = new int[MAX_PAGES];
    private int pages;
    private int rows;
    private int firstGathered = -1;

    /** Selects one whole page. */
    public void selectPage(int pageId, int pageRows, int tableEntry) {
        pageIds[0] = pageId;
        tableEntries[0] = tableEntry;
        starts[1] = pageRows;
        pages = 1;
        rows = pageRows;
        firstGathered = -1;
    }

    /**
     * Selects as many successive whole pages as fit a block, and gives the part after them.
     *
     * @param to at most {@link #MAX_PAGES} after {@code from}
     */
    public int selectWhole(PlannedPages parts, int from, int to) {
        int entry = 0;
        int total = 0;
        for (; entry < to - from; entry++) {
            int part = from + entry;
            if (parts.isGathered(part) || total + parts.rows(part) > Page.ROWS) break;
            total += parts.rows(part);
            pageIds[entry] = parts.id(part);
            tableEntries[entry] = parts.entry(part);
            starts[entry + 1] = total;
        }
        pages = entry;
        rows = total;
        firstGathered = -1;
        return from + entry;
    }

    /** Selects some of {@link #tableRows}. */
    public void gather(Table table, int tableEntry, int from, int count) {
        cells.select(table, tableRows, from, count);
        selectPage(locations[0] >>> Page.SHIFT, count, tableEntry);
        firstGathered = from;
    }

    void findPlaces(ColumnSet columnSet) {
        for (int entry = 0; entry < pages; entry++) {
            places[entry] = columnSet.placeIn(pageIds[entry]);
        }
    }

    boolean isGathered() {
        return firstGathered >= 0;
    }

    /** Whether its rows can be pending for the system. */
    boolean canBePending() {
        return tableEntries[0] != NOT_PENDING;
    }

    /** Adds the gathered rows whose flags are set. */
    void addFlagged(byte[] flags, RowSet set) {
        set.addFlaggedUnsummarised(tableRows, firstGathered, rows, flags);
    }

    int rows() {
        return rows;
    }

    int pages() {
        return pages;
    }

    int pageId(int entry) {
        return pageIds[entry];
    }

    Page page(Store store, int entry) {
        return store.pageOf(pageIds[entry] << Page.SHIFT);
    }

    /** The block's row at which an entry begins, and the one before it ends. */
    int start(int entry) {
        return starts[entry];
    }

    int tableEntry(int entry) {
        return tableEntries[entry];
    }

    private int entryOf(int row) {
        int found = pages == 1 ? 0 : Arrays.binarySearch(starts, 0, pages, row);
        return found < 0 ? -found - 2 : found;
    }

    int location(int row) {
        if (isGathered()) {
            return locations[row];
        }
        int entry = entryOf(row);
        return (pageIds[entry] << Page.SHIFT) + row - starts[entry];
    }

    /** Fills {@link #locations} for some rows. */
    int[] locate(int from, int to) {
        for (int entry = isGathered() ? pages : entryOf(from); entry < pages && starts[entry] < to; entry++) {
            int toLocation = (pageIds[entry] << Page.SHIFT) - starts[entry];
            for (int row = Math.max(from, starts[entry]), end = Math.min(to, starts[entry + 1]); row < end; row++) {
                locations[row] = toLocation + row;
            }
        }
        return locations;
    }

    /** Puts the handles of some listed rows in their places, where the selection is one whole page. */
    void handles(Store store, int[] listed, int from, int to, long[] handles) {
        EntityIndex entities = store.entities();
        long slots = page(store, 0).address();
        for (int i = from; i < to; i++) {
            handles[listed[i]] = entities.handle(Memory.getInt(slots, listed[i] * Integer.BYTES));
        }
    }

    /** Puts the handles of some rows' entities in their places. */
    void handles(Store store, int from, int to, long[] handles) {
        EntityIndex entities = store.entities();
        for (int row = from; isGathered() && row < to; row++) {
            handles[row] = entities.handle(store.pageOf(locations[row]).entitySlot(Page.rowOf(locations[row])));
        }
        for (int entry = isGathered() ? pages : entryOf(from); entry < pages && starts[entry] < to; entry++) {
            long slots = page(store, entry).address();
            int first = starts[entry];
            for (int row = Math.max(from, first), end = Math.min(to, starts[entry + 1]); row < end; row++) {
                handles[row] = entities.handle(Memory.getInt(slots, (row - first) * Integer.BYTES));
            }
        }
    }
}
