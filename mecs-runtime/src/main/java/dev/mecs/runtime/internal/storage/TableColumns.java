package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.DirtyRows;

/** Where one {@link ColumnSet} lies within one table's pages, and which of its rows are dirty there. */
public final class TableColumns extends DirtyRows {
    private final ColumnSet columnSet;
    private final int offset;
    private final int size;

    TableColumns(ColumnSet columnSet, int offset) {
        this.columnSet = columnSet;
        this.offset = offset;
        this.size = columnSet.size();
        columnSet.dirtyTables().tableAdded();
    }

    public ColumnSet columnSet() {
        return columnSet;
    }

    /** The bytes per row of the table's earlier columns. A toggled component lies in blocks of its own instead. */
    int offset() {
        return offset;
    }

    int size() {
        return size;
    }

    /** Workers mark dirty rows without touching the shared summary. This merges one page's marks into it. */
    public void mergeDirtyRows(int page) {
        mergeDirtyRows(page, ONE_PAGE);
    }

    /** The same for a span. */
    public void mergeDirtyRows(int first, int span) {
        if (updateSummary(first, span)) {
            queue();
        }
    }

    /** Marks all of a page's rows as dirty. */
    public void markPage(int page, int rows) {
        addPage(page, rows);
        queue();
    }

    /** Marks neighbouring rows as dirty. */
    public void markChanged(int tableRow, int count) {
        addRange(tableRow, tableRow + count);
        queue();
    }

    /** Marks those of the 64 rows around one whose bits are set. */
    void markWord(int tableRow, long bits) {
        includeWord(tableRow, bits);
        queue();
    }

    public void markChanged(int tableRow) {
        if (add(tableRow)) {
            queue();
        }
    }

    private void queue() {
        columnSet.dirtyTables().add(this);
    }
}
