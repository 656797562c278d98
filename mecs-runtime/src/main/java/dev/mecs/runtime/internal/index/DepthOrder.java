package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.TableFilter;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts a system's entities so that parents come before their children, and otherwise in table order. It sorts again
 * only after entities or {@code ChildOf} links have changed.
 */
public final class DepthOrder implements RowOrder {
    private final Store store;
    private final TableFilter filter;
    private final ChangeCursor<?> stale;
    private final LongList locations = new LongList();
    // The depth in the high half, and the place in locations in the low.
    private final LongList sorted = new LongList();
    private final LongList path = new LongList();
    // By entity slot, one more than the depth, or 0 while unknown.
    private int[] depths = new int[0];

    public DepthOrder(Store store, TableFilter filter) {
        this.store = store;
        this.filter = filter;
        ColumnSet childOf = store.childOf();
        stale = ChangeCursors.ofAnyChange(
                store,
                List.of(
                        new ChangeCursors.Interest(filter, List.of()),
                        new ChangeCursors.Interest(TableFilter.having(store, childOf.type()), List.of(childOf))));
    }

    @Override
    public void forget() {
        stale.markDirty();
    }

    @Override
    public void refresh() {
        if (!stale.takeDirty()) {
            return;
        }
        int slots = store.entities().slotLimit();
        if (depths.length < slots) {
            depths = new int[slots + slots / 2];
        }
        Arrays.fill(depths, 0);
        locations.clear();
        sorted.clear();
        for (int i = 0; i < store.tables().size(); i++) {
            Table table = store.tables().get(i);
            for (int row = filter.matches(table) ? 0 : table.size(); row < table.size(); row++) {
                Page page = table.page(row >>> Page.SHIFT);
                if (!filter.matchesRow(page, Page.rowOf(row))) continue;
                sorted.add((long) depthOf(store.entityAt(page, Page.rowOf(row))) << 32 | locations.size());
                locations.add(page.location(Page.rowOf(row)));
            }
        }
        sorted.sort();
    }

    private int depthOf(long entity) {
        EntityIndex entities = store.entities();
        long ancestor = entity;
        // In a view, a parent may be out of sight.
        while (entities.locate(ancestor) >= 0 && depths[entities.slotOf(ancestor)] == 0) {
            path.add(entities.slotOf(ancestor));
            // A dishonest server could send a cycle, which must not trap the walk.
            depths[entities.slotOf(ancestor)] = 1;
            ancestor = store.parentOf(ancestor);
        }
        int depth = entities.locate(ancestor) < 0 ? 0 : depths[entities.slotOf(ancestor)];
        while (path.size() > 0) {
            depths[(int) path.removeLast()] = ++depth;
        }
        return depth;
    }

    @Override
    public int size() {
        return sorted.size();
    }

    @Override
    public int level(int place) {
        return (int) (sorted.get(place) >>> 32);
    }

    @Override
    public int location(int place) {
        return (int) locations.get((int) sorted.get(place));
    }
}
