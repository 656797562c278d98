package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import java.util.List;

/**
 * The columns that hold one component, a column for each scalar field, in every table that has the component.
 *
 * <p>Each component has a set for its values. It gets further sets, which move with the row, when something needs a
 * copy or a flag: {@code @Previous}, {@code @Interpolated} or an observer.
 */
public final class ColumnSet {
    private final int id;
    private final int type;
    private final Column[] columns;
    private final int size;
    // The tables in which this set has dirty rows. Each set has its own list, because the one system that writes it
    // may run beside the writers of other sets.
    private TableColumns[] unpublished = new TableColumns[0];
    private int unpublishedCount;

    ColumnSet(int id, int type, List<Column> columns) {
        this.id = id;
        this.type = type;
        this.columns = columns.toArray(new Column[0]);
        int bytes = 0;
        for (Column column : columns) {
            bytes += column.width();
        }
        this.size = bytes;
    }

    public int id() {
        return id;
    }

    /** The component's number in the type registry. */
    public int type() {
        return type;
    }

    /** The columns. Callers do not change the array. */
    public Column[] columns() {
        return columns;
    }

    public int size() {
        return size;
    }

    void changedIn(TableColumns tableColumns) {
        if (unpublishedCount == unpublished.length) {
            unpublished = Arrays.copyOf(unpublished, unpublishedCount * 2 + 1);
        }
        // Storing a reference costs a GC barrier, and most ticks change the tables that the last did.
        if (unpublished[unpublishedCount] != tableColumns) {
            unpublished[unpublishedCount] = tableColumns;
        }
        unpublishedCount++;
    }

    /** Tells the cursors which rows have changed since the last call. */
    public void publish() {
        flush(true);
    }

    /** Forgets what has changed since the last {@link #publish}, for a caller that has undone it. */
    public void forgetChanges() {
        flush(false);
    }

    private void flush(boolean tellFollowers) {
        if (unpublishedCount > 0) {
            for (int i = 0; i < unpublishedCount; i++) {
                unpublished[i].flush(tellFollowers);
            }
            unpublishedCount = 0;
        }
    }
}
