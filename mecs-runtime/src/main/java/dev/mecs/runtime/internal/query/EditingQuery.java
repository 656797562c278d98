package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.change.RowJournal;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RowMover;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Matches;
import java.util.List;

/**
 * The query of a method that can edit entities. An iteration visits those that matched when it began and still do, in
 * the order that they had then. It lists nothing beforehand: a {@link RowJournal} says who was in the rows that have
 * changed since, so its cost follows what it visits and edits.
 *
 * <p>A cursor is a table's number and a row, and each run is one row.
 */
sealed class EditingQuery extends BoundQuery implements RowMover.Listener permits SeenQuery {
    private static final long PAST_THE_TABLE = -1;

    private final MovingTermCells cells;
    private final RowJournal journal = new RowJournal();
    private long journaledCall = -1;
    private long lastBegun;

    // The last seek, which an iterator makes once for hasNext and again for next, and the entity that it found.
    private long soughtBegun = -1;
    private long soughtStamp;
    private long sought;
    private long soughtEntity;

    EditingQuery(QueryPlan<?> plan, MovingTermCells cells) {
        super(plan, cells);
        this.cells = cells;
    }

    private static long cursorOf(Table table, int row) {
        return (long) table.number() << Integer.SIZE | row;
    }

    @Override
    public CellSource source() {
        return cells;
    }

    @Override
    public int locate(long entity) {
        scope.checkRunning();
        return find(entity);
    }

    /** The entity's location, or a negative number if it is not among the query's results now. */
    int find(long entity) {
        return matching.locate(entity);
    }

    @Override
    public long entity(long stamp, long entity, int location) {
        scope.enter(stamp);
        return entity;
    }

    @Override
    public Matches iterate() {
        scope.checkRunning();
        if (journaledCall != scope.call()) {
            journaledCall = scope.call();
            journal.clear();
            scope.listenUntilClosed(this);
        }
        lastBegun = scope.stamp();
        return this;
    }

    @Override
    public void changing(Table table, int tableRow) {
        if (matching.matches(table) && journal.firstSince(lastBegun, cursorOf(table, tableRow)) < 0) {
            journal.add(scope.stamp(), cursorOf(table, tableRow), matchNowIn(table, tableRow));
        }
    }

    private long matchNowIn(Table table, int row) {
        return row < table.size() && matching.filter().matchesRow(table.page(row >>> Page.SHIFT), Page.rowOf(row))
                ? store.entityAt(table, row)
                : 0;
    }

    /** The entity that was in a row when an iteration began, or 0 if that one did not match. */
    private long matchThenIn(long begun, Table table, int row) {
        int entry = journal.firstSince(begun, cursorOf(table, row));
        if (entry >= 0) {
            return journal.entity(entry);
        }
        return row < table.size() ? matchNowIn(table, row) : PAST_THE_TABLE;
    }

    @Override
    public long seek(long begun, long cursor) {
        scope.enter(begun);
        if (begun != soughtBegun || cursor != sought || scope.stamp() != soughtStamp) {
            sought = search(begun, cursor);
            soughtBegun = begun;
            soughtStamp = scope.stamp();
        }
        return sought;
    }

    private long search(long begun, long cursor) {
        List<Table> tables = matching.tables();
        int found = cursor == END ? tables.size() : Table.search(tables, (int) (cursor >>> Integer.SIZE));
        for (int i = found < 0 ? ~found : found; i < tables.size(); i++) {
            Table table = tables.get(i);
            int from = i == found ? (int) cursor : 0;
            for (int row = begun == scope.stamp() ? matching.filter().nextRow(table, from) : from; ; row++) {
                long entity = matchThenIn(begun, table, row);
                if (entity == PAST_THE_TABLE) break;
                soughtEntity = entity;
                if (entity != 0 && find(entity) >= 0) return cursorOf(table, row);
            }
        }
        return END;
    }

    @Override
    public long run(long begun, long cursor) {
        return runOf(store.entities().locate(soughtEntity), 1);
    }

    @Override
    public long handle(long begun, long cursor) {
        return soughtEntity;
    }
}
