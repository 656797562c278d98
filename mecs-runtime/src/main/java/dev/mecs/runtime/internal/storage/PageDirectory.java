package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Allocates and frees the pages of a store, and gives each an id, by which a location finds it. */
final class PageDirectory {
    private static final int MAX_PAGES = 1 << (Integer.SIZE - 1 - Page.SHIFT);

    private final Arena arena;
    private final LongList freeIds = new LongList();
    private final List<Consumer<Page>> listeners = new ArrayList<>(0);
    private final List<Table> withSparePages = new ArrayList<>();

    /** Every lookup of an entity reads this, so the store does that itself. Only this class changes it. */
    Page[] byId = new Page[8];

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

    void listen(Consumer<Page> listener) {
        listeners.add(listener);
        for (int id = 0; id < count; id++) {
            listener.accept(byId[id]);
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
            byId = Arrays.copyOf(byId, id * 2);
        }
        byId[id] = new Page(table, id, index, address, capacity);
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).accept(byId[id]);
        }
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
