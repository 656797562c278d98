package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Matches;
import java.util.Arrays;
import java.util.List;

/**
 * The query of a method that cannot move rows. Each matching page is one run, and all are listed beforehand. So an
 * iteration calls nothing, since a call would keep the JIT from moving work out of its loop. The scope is always
 * reached through {@link #cells}, as accessors reach it, so that the JIT makes each check once.
 */
sealed class FixedQuery extends BoundQuery permits ToggledQuery {
    final FixedTermCells cells;

    // These serve until a row moves.
    private long[] runs = NO_RUNS;
    private int count = UNLISTED;
    private long version = -1;

    FixedQuery(QueryPlan<?> plan, FixedTermCells cells) {
        super(plan, cells);
        this.cells = cells;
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
    public final long stampOfResult(long begun) {
        cells.scope.checkCurrent(begun);
        return begun;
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
    public Matches iterate() {
        cells.scope.checkRunning();
        if (version != store.structureVersion()) {
            listRuns();
        }
        return this;
    }

    private void listRuns() {
        List<Table> tables = matching.tables();
        int listed = 0;
        count = 0;
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i);
            if (runs.length < listed + table.pageCount()) {
                runs = Arrays.copyOf(runs, 2 * listed + table.pageCount());
            }
            for (int page = 0; page < table.pageCount(); page++) {
                runs[listed++] = runOf(table.pageId(page) << Page.SHIFT, table.rowsIn(page));
            }
            count += table.size();
        }
        version = store.structureVersion();
    }

    @Override
    public final long[] listedRuns() {
        return runs;
    }

    @Override
    public final int listedCount() {
        return count;
    }

    /** No run is left to be sought, since all are listed. */
    @Override
    public long seek(long begun, long cursor) {
        cells.scope.checkCurrent(begun);
        return END;
    }

    @Override
    public long run(long begun, long cursor) {
        throw exhausted();
    }

    /** Rows stay where they are, so results never need their handles. */
    @Override
    public final long handle(long begun, long cursor) {
        return 0;
    }
}
