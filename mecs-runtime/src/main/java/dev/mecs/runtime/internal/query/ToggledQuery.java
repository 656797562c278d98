package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Table;

/** A {@link FixedQuery} that names a toggled component. A run is up to 64 neighbouring rows that match. */
final class ToggledQuery extends FixedQuery {
    ToggledQuery(QueryPlan<?> plan, FixedTermCells cells) {
        super(plan, cells);
    }

    @Override
    public int locate(long entity) {
        cells.scope.checkRunning();
        return matching.locate(entity);
    }

    @Override
    public long seek(long begun, long cursor) {
        cells.scope.checkCurrent(begun);
        int from = (int) cursor;
        for (int table = tableOf(cursor); table < filledCount; table++, from = 0) {
            int row = matching.filter().nextRow(filled[table], from);
            if (row < filled[table].size()) return (long) table << Integer.SIZE | row;
        }
        return (long) filledCount << Integer.SIZE;
    }

    @Override
    long runAt(Table table, int row) {
        long matches = matching.filter().rowsAround(table, table.location(row)) >>> row;
        return runOf(table.location(row), Math.min(table.size() - row, Long.numberOfTrailingZeros(~matches)));
    }
}
