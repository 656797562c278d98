package dev.mecs.sample.bench.suite.work;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;

/**
 * A row's work written by hand, straight on a simulation's pages. Only a handle's generation is checked, and nothing is
 * planned. A <i>marked</i> one adds what the laws need: it matches each entity that it finds against the query, and
 * keeps a bit for each row that must run again.
 */
public abstract class BareAccess implements Runnable {
    protected final Store store;

    /** The one table, after the singletons'. */
    protected final Table table;

    protected final boolean marked;

    /** A bit for each location whose value has changed. */
    protected final long[] dirty;

    // By page id, whether its rows match.
    private final boolean[] matching;

    protected BareAccess(MecsRunning running, boolean marked) {
        this.marked = marked;
        store = ((HostedSimulation) running.simulation()).store();
        table = store.tables().get(1);
        matching = new boolean[table.pageId(table.pageCount() - 1) + 1];
        for (int page = 0; page < table.pageCount(); page++) matching[table.pageId(page)] = true;
        dirty = new long[matching.length * Page.ROWS / Long.SIZE];
    }

    /** The entity's location, or a negative number. */
    protected final int locate(long entity) {
        int location = store.entities().locate(entity);
        return marked && location >= 0 && !matching[location >>> Page.SHIFT] ? -1 : location;
    }

    protected final void mark(int location) {
        dirty[location >>> 6] |= 1L << location;
    }

    /** Copies a page's column to an array. */
    protected final void load(ColumnSet values, int column, int page, Object array) {
        Memory.toArray(address(values, column, page), array, 0, table.rowsIn(page));
    }

    protected final long address(ColumnSet values, int column, int page) {
        return values.address(table.page(page).location(0), values.columns()[column]);
    }

    protected final ColumnSet columnsOf(Class<?> component) {
        return store.columnSets().values(store.typeRegistry().indexOf(component));
    }
}
