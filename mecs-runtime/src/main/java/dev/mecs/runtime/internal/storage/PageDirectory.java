package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes and frees pages, and finds the page of a location. */
final class PageDirectory {
    private static final int MAX_PAGES = 1 << (Integer.SIZE - 1 - Page.SHIFT);

    private final Arena arena;
    private final LongList freeIds = new LongList();
    private final List<Table> roomy = new ArrayList<>();
    private Page[] pages = new Page[8];
    private int count;

    PageDirectory(Arena arena) {
        this.arena = arena;
    }

    Arena arena() {
        return arena;
    }

    Page pageOf(int location) {
        return pages[location >>> Page.SHIFT];
    }

    static void checkCount(long pages) {
        if (pages > MAX_PAGES) {
            throw new IllegalStateException(
                    "A simulation holds at most " + MAX_PAGES + " pages. Use fewer combinations of components.");
        }
    }

    /** Lists a table that has spare pages. */
    void noteRoomy(Table table) {
        roomy.add(table);
    }

    /** Frees the pages that no table has needed since the last call. */
    void trim() {
        for (int i = roomy.size() - 1; i >= 0; i--) {
            if (!roomy.get(i).trim(this)) {
                roomy.remove(i);
            }
        }
    }

    /** Refuses a table more bytes if they would pass the limit even without the other tables' spare pages. */
    void makeRoom(long bytes, Table growing) {
        if (!arena.hasRoom(bytes)) {
            for (Table table : roomy) {
                if (table != growing) table.trimToSize(this);
            }
        }
        arena.checkRoom(bytes);
    }

    Page allocate(Table table, int index, int capacity) {
        checkCount(count - freeIds.size() + 1L);
        long address = arena.allocate((long) table.rowSize() * capacity);
        int id = freeIds.size() > 0 ? (int) freeIds.removeLast() : count++;
        if (id == pages.length) {
            pages = Arrays.copyOf(pages, id * 2);
        }
        pages[id] = new Page(table, id, index, address, capacity);
        return pages[id];
    }

    /** Frees a page that no location refers to. */
    void free(Page page) {
        page.free(arena);
        freeIds.add(page.id());
    }
}
