package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Allocates and frees the pages of a store, and gives each an id, by which a location finds it. */
final class PageDirectory {
    private static final int MAX_PAGES = 1 << (Integer.SIZE - 1 - Page.SHIFT);

    private final Arena arena;
    private final LongList freeIds = new LongList();
    private final List<Table> withSparePages = new ArrayList<>();

    /** Every lookup of an entity reads this, so the store does that itself. Only this class changes it. */
    Page[] byId = new Page[8];

    /** By page id, the number of its table, so that matching a location reads no object. */
    int[] tableNumbers = new int[byId.length];

    private int count;

    PageDirectory(Arena arena) {
        this.arena = arena;
    }

    Arena arena() {
        return arena;
    }

    static void checkCount(long pages) {
        if (pages > MAX_PAGES) {
            throw new IllegalStateException(
                    "A simulation holds at most " + MAX_PAGES + " pages. Use fewer combinations of components.");
        }
    }

    /** Lists a table that has spare pages. */
    void noteSparePages(Table table) {
        withSparePages.add(table);
    }

    /** Frees the pages that no table has needed since the last call. */
    void trim() {
        for (int i = withSparePages.size() - 1; i >= 0; i--) {
            if (!withSparePages.get(i).trim(this)) {
                withSparePages.remove(i);
            }
        }
    }

    /** Refuses a table more bytes if they would pass the limit even without the other tables' spare pages. */
    void makeSpace(long bytes, Table growing) {
        if (!arena.hasSpace(bytes)) freeSparePages(growing);
        arena.checkSpace(bytes);
    }

    void freeSparePages(@Nullable Table except) {
        for (Table table : withSparePages) {
            if (table != except) table.trimToSize(this);
        }
    }

    Page allocate(Table table, int index, int capacity) {
        checkCount(count - freeIds.size() + 1L);
        long address = arena.allocate((long) table.rowSize() * capacity);
        int id = freeIds.size() > 0 ? (int) freeIds.removeLast() : count++;
        if (id == byId.length) {
            tableNumbers = Arrays.copyOf(tableNumbers, id * 2);
            byId = Arrays.copyOf(byId, id * 2);
        }
        tableNumbers[id] = table.number();
        byId[id] = new Page(table, id, index, address, capacity);
        return byId[id];
    }

    /** Frees a page that no location refers to. */
    void free(Page page) {
        page.free(arena);
        freeIds.add(page.id());
        // The singletons' page stands in, so that the freed one does not keep its table from the collector.
        byId[page.id()] = byId[0];
    }
}
