package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Matches;
import java.util.Arrays;
import java.util.List;

/**
 * The query of a method that cannot move rows. A run is up to 64 rows, and a cursor is a place in {@link #filled} and a
 * row.
 *
 * <p>Going from run to run stores nothing and calls nothing that the JIT cannot inline, and the scope is always reached
 * through {@link #cells}, as accessors reach it. So the JIT makes each check once, and moves most out of the loop. It
 * inlines a call that is made as seldom as once a run only if the method is tiny, and not at all if runs are longer.
 */
sealed class FixedQuery extends BoundQuery permits ToggledQuery {
    final FixedTermCells cells;

    // The matching tables that have rows. The list serves until a row moves.
    Table[] filled = {};
    int filledCount;
    private long version = -1;

    FixedQuery(QueryPlan<?> plan, FixedTermCells cells) {
        super(plan, cells);
        this.cells = cells;
    }

    static int tableOf(long cursor) {
        return (int) (cursor >>> Integer.SIZE);
    }

    @Override
    public final CellSource source() {
        return cells;
    }

    @Override
    public final long stamp() {
        return cells.scope.stamp();
    }

    /** The JIT then sees that the stamp never changes, and can check it once for the whole loop. */
    @Override
    public final long stampOfRun(long begun) {
        return begun;
    }

    /** Rows cannot move, so any other stamp has expired. */
    @Override
    public final boolean isCurrent(long stamp) {
        cells.scope.checkCurrent(stamp);
        return true;
    }

    @Override
    public int locate(long entity) {
        cells.scope.checkRunning();
        return matching.locateInTables(entity);
    }

    @Override
    public final long entity(long stamp, long entity, int location) {
        cells.scope.checkCurrent(stamp);
        return store.entities().handle(store.pageOf(location).entitySlot(Page.rowOf(location)));
    }

    @Override
    public final Matches iterate() {
        cells.scope.checkRunning();
        if (version != store.structureVersion()) {
            listFilled();
        }
        return this;
    }

    private void listFilled() {
        List<Table> tables = matching.tables();
        if (filled.length < tables.size()) {
            filled = new Table[2 * tables.size()];
        }
        int before = filledCount;
        filledCount = 0;
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i);
            // Storing a reference costs a GC barrier, and the list seldom changes.
            if (table.size() > 0 && filled[filledCount++] != table) filled[filledCount - 1] = table;
        }
        // A table that has fallen empty may be dropped, and must not be held here.
        Arrays.fill(filled, filledCount, Math.max(filledCount, before), null);
        version = store.structureVersion();
    }

    @Override
    public long seek(long begun, long cursor) {
        cells.scope.checkCurrent(begun);
        return skipEnd(cursor);
    }

    private long skipEnd(long cursor) {
        int table = tableOf(cursor);
        return table < filledCount && (int) cursor >= filled[table].size() ? (table + 1L) << Integer.SIZE : cursor;
    }

    @Override
    public final long run(long begun, long cursor) {
        return tableOf(cursor) >= filledCount ? 0 : runAt(filled[tableOf(cursor)], (int) cursor);
    }

    long runAt(Table table, int row) {
        return runOf(table.location(row), Math.min(table.size() - row, Long.SIZE));
    }

    /** Rows stay where they are, so results never need their handles. */
    @Override
    public final long handle(long begun, long cursor) {
        return 0;
    }
}
