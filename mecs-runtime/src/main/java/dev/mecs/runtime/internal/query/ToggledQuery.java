package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Matches;
import java.util.List;

/**
 * A {@link FixedQuery} that names a toggled component. A run is up to 64 neighbouring rows that match, and none is
 * listed. A cursor is a place among the matching tables, and a row.
 */
final class ToggledQuery extends FixedQuery {
    ToggledQuery(QueryPlan<?> plan, FixedTermCells cells) {
        super(plan, cells);
    }

    @Override
    public int locate(long entity) {
        cells.scope.checkRunning();
        return matching.locate(entity);
    }

    /** It lists no runs, so its iterators seek them. */
    @Override
    public Matches iterate() {
        cells.scope.checkRunning();
        return this;
    }

    @Override
    public long seek(long begun, long cursor) {
        cells.scope.checkCurrent(begun);
        List<Table> tables = matching.tables();
        int from = (int) cursor;
        for (int table = tableOf(cursor); table < tables.size(); table++, from = 0) {
            int row = matching.filter().nextRow(tables.get(table), from);
            if (row < tables.get(table).size()) return (long) table << Integer.SIZE | row;
        }
        return END;
    }

    private static int tableOf(long cursor) {
        return (int) (cursor >>> Integer.SIZE);
    }

    @Override
    public long run(long begun, long cursor) {
        Table table = matching.tables().get(tableOf(cursor));
        int row = (int) cursor;
        long matches = matching.filter().rowsAround(table, table.location(row)) >>> row;
        return runOf(table.location(row), Math.min(table.size() - row, Long.numberOfTrailingZeros(~matches)));
    }
}
