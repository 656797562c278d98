package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.DirtyRows;
import dev.mecs.runtime.internal.change.RowSet;

/** One column set's columns within one table. */
public final class TableColumns {
    private final ColumnSet columnSet;
    private final int offset;
    private final int size;
    private final DirtyRows changes = new DirtyRows();

    TableColumns(ColumnSet columnSet, int offset) {
        this.columnSet = columnSet;
        this.offset = offset;
        this.size = columnSet.size();
    }

    public ColumnSet columnSet() {
        return columnSet;
    }

    /** The bytes per row of the table's earlier columns. */
    int offset() {
        return offset;
    }

    int size() {
        return size;
    }

    DirtyRows changes() {
        return changes;
    }

    /** The rows with unpublished changes. After adding to it quietly, call {@link #settle}. */
    public RowSet changedRows() {
        return changes.rows();
    }

    public void settle(int page) {
        if (changes.rows().settle(page) && changes.startWaiting()) {
            columnSet.changedIn(this);
        }
    }

    /** Marks neighbouring rows. */
    public void markChanged(int tableRow, int count) {
        changes.addRange(tableRow, tableRow + count);
        markChanged(tableRow);
    }

    public void markChanged(int tableRow) {
        changes.rows().add(tableRow);
        if (changes.startWaiting()) {
            columnSet.changedIn(this);
        }
    }
}
