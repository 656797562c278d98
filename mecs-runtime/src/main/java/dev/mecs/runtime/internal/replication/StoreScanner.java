package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a store's dirty rows, and hands them over by entity index. */
public final class StoreScanner {
    /** What is told of the rows. They are only an upper bound of what has changed. */
    public interface Listener {
        boolean follows(ColumnSet values);

        /** Up to 64 neighbouring rows of one page, and the indices of their entities. */
        void valuesChanged(ColumnSet values, int location, int[] indices, int count);

        /** An entity that has entered or left a row, or gained or lost a toggled component. */
        void entityChanged(int index);
    }

    private final Store store;
    private final Listener listener;
    private final ChangeCursor<TableScanner> cursor;
    private final Consumer<TableScanner> scan = TableScanner::scan;
    private final int[] indices = new int[Long.SIZE];
    private @Nullable OutOfMemoryError missedChanges;

    public StoreScanner(Store store, Listener listener) {
        this.store = store;
        this.listener = listener;
        cursor = ChangeCursors.ofEverything(store, TableScanner::new);
    }

    /** Tells the listener of all that is new since the last call. */
    public void scan() {
        store.publish();
        cursor.forEachChanged(scan);
        if (missedChanges != null) {
            throw missedChanges;
        }
    }

    public void close() {
        cursor.close();
        // If the heap filled while the store was publishing its changes, this makes the next publish finish the job.
        store.noteEdit();
    }

    private final class TableScanner extends PendingRows {
        // The columns that it scans, or null if it scans which entity is in each row.
        private final @Nullable TableColumns columns;
        private final Table table;
        private final RowSet pending = pending();
        // The entity index that each row held, plus one. A row that an entity has left no longer says whose it was.
        private int[] occupants = new int[0];

        TableScanner(Table table, @Nullable TableColumns columns) {
            super(table);
            this.table = table;
            this.columns = columns;
        }

        @Override
        protected void changed(RowSet rows) {
            try {
                pending.addAll(rows);
            } catch (OutOfMemoryError full) {
                // This is called inside a tick, which must not fail for the sake of a view.
                missedChanges = full;
            }
        }

        /** The table has been dropped, perhaps before a scan saw its last entities leave. */
        @Override
        protected void reset() {
            try {
                for (int occupant : occupants) {
                    if (occupant != 0) listener.entityChanged(occupant - 1);
                }
            } catch (OutOfMemoryError full) {
                missedChanges = full;
            }
        }

        void scan() {
            if (columns != null && listener.follows(columns.columnSet())) {
                scanValues(columns.columnSet());
            } else if (columns == null && table.number() > 0) {
                scanHandles();
            }
            pending.clear();
        }

        private void scanHandles() {
            if (table.size() > occupants.length) {
                occupants = Arrays.copyOf(occupants, table.size() * 5 / 4);
            }
            for (int row = pending.next(0); row >= 0 && row < occupants.length; row = pending.next(row + 1)) {
                if (occupants[row] != 0) {
                    listener.entityChanged(occupants[row] - 1);
                }
                occupants[row] =
                        row < table.size() ? table.page(row >>> Page.SHIFT).entitySlot(Page.rowOf(row)) + 1 : 0;
                if (occupants[row] != 0) {
                    listener.entityChanged(occupants[row] - 1);
                }
            }
        }

        private void scanValues(ColumnSet values) {
            for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
                Page page = table.page(at);
                if (values.isIn(page.id())) scanPage(page, values);
            }
        }

        private void scanPage(Page page, ColumnSet values) {
            int size = page.size();
            int row = pending.nextRow(page.index(), 0);
            while (row < size) {
                long wanted = (pending.word(page.tableRow(row)) & values.rowsAround(page.location(row))) >>> row;
                int count = 1;
                if ((wanted & 1) != 0) {
                    count = Math.min(Long.numberOfTrailingZeros(~wanted), size - row);
                    for (int i = 0; i < count; i++) indices[i] = page.entitySlot(row + i);
                    listener.valuesChanged(values, page.location(row), indices, count);
                }
                row = pending.nextRow(page.index(), row + count);
            }
        }
    }
}
