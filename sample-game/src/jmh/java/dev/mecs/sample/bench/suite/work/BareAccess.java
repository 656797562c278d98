package dev.mecs.sample.bench.suite.work;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;

/**
 * A row's work written by hand, straight on a simulation's pages. Only a handle's generation is checked, and nothing is
 * planned, matched or marked.
 */
public abstract class BareAccess implements Runnable {
    protected final Store store;

    /** The one table, after the singletons'. */
    protected final Table table;

    protected BareAccess(MecsRunning running) {
        store = ((HostedSimulation) running.simulation()).store();
        table = store.tables().get(1);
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
