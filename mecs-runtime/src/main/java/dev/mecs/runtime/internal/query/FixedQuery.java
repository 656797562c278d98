package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableFilter;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Matches;
import java.util.List;

/**
 * The query of a method that cannot move rows. A run is a page, or the neighbouring rows in one that have the right
 * toggled components. Runs are listed as far as an iteration gets, and the list serves until a row moves, so a small
 * query in a loop starts cheaply. A cursor is a place in that list.
 */
final class FixedQuery extends BoundQuery {
    private final LongList runs = new LongList();
    private long version = -1;

    // Where the listing goes on.
    private int nextTable;
    private int nextRow;

    FixedQuery(QueryPlan<?> plan, CellSource[] sources, AccessScope scope) {
        super(plan, sources, scope);
    }

    @Override
    public long entity(long stamp, long entity, int location) {
        scope.checkCurrent(stamp);
        return store.entities().handle(store.pageOf(location).entitySlot(Page.rowOf(location)));
    }

    @Override
    public Matches iterate() {
        scope.checkRunning();
        if (version != store.structureVersion()) {
            version = store.structureVersion();
            runs.clear();
            nextTable = 0;
            nextRow = 0;
        }
        return this;
    }

    @Override
    public long seek(long begun, long cursor) {
        scope.checkCurrent(begun);
        return cursor;
    }

    @Override
    public long run(long begun, long cursor) {
        return cursor < runs.size() ? runs.get((int) cursor) : listNext();
    }

    /** The list ends in an empty run, so that reaching the end again is as cheap as any other step. */
    private long listNext() {
        if (runs.size() > 0 && runs.get(runs.size() - 1) == 0) {
            return 0;
        }
        long run = 0;
        List<Table> tables = matching.tables();
        while (run == 0 && nextTable < tables.size()) {
            run = nextRunIn(tables.get(nextTable));
        }
        runs.add(run);
        return run;
    }

    private long nextRunIn(Table table) {
        TableFilter filter = matching.filter();
        int first = filter.nextRow(table, nextRow);
        if (first >= table.size()) {
            nextTable++;
            nextRow = 0;
            return 0;
        }
        int location = table.location(first);
        int length = Math.min(table.size() - first, Page.ROWS - Page.rowOf(first));
        if (filter.isByRow()) {
            length = Math.min(length, Long.numberOfTrailingZeros(~(filter.rowsAround(table, location) >>> first)));
        }
        nextRow = first + length;
        return runOf(location, length);
    }

    /** Rows stay where they are, so results never need their handles. */
    @Override
    public long handle(long begun, long cursor) {
        return 0;
    }
}
