package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.internal.tracking.TableFilter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An index of the rows that match one filter, by their values in one column set. It gives each such row a small id, and
 * tells its subclass which have changed. A row that another entity has moved into is a change like any other.
 *
 * <p>It catches up when it is asked, under its own lock. Systems that search it never run beside one that writes its
 * values, so after that any number of threads may search it without a lock.
 */
public abstract sealed class RowIndex permits CoordinateIndex, KeyIndex, OrderIndex {
    private static final int NO_ID = -1;
    private static final int FEW_IDS = 64;

    final TableFilter filter;
    final @Nullable ColumnSet source;
    private final Store store;
    private final Object storeLock;
    private final Consumer<TableRows> catchUp = TableRows::catchUp;
    private final IdList freeIds = new IdList();
    private final IdList batch = new IdList();
    private @Nullable ChangeCursor<TableRows> cursor;

    // By id.
    private int[] locations = {};
    private long[] handles = {};
    private int idLimit;

    private volatile boolean stale = true;
    private boolean allStale;

    /** One table's ids. */
    private final class TableRows extends PendingRows {
        private int[] ids = {};
        private int known;

        TableRows(Table table) {
            super(table);
            stale = true;
        }

        @Override
        protected void changed(RowSet rows) {
            super.changed(rows);
            stale = true;
        }

        @Override
        protected void reset() {
            stale = true;
            forgetFrom(0);
        }

        private void forgetFrom(int row) {
            for (; known > row; known--) {
                forget(known - 1);
            }
        }

        private void forget(int row) {
            if (ids[row] != NO_ID) {
                freeIds.add(ids[row]);
                removeId(ids[row]);
                ids[row] = NO_ID;
            }
        }

        void catchUp() {
            Table table = table();
            forgetFrom(table.size());
            if (ids.length < table.size()) {
                ids = Arrays.copyOf(ids, table.size() + table.size() / 4);
            }
            Arrays.fill(ids, known, table.size(), NO_ID);
            known = table.size();
            for (int at = pending().nextPage(0);
                    at >= 0 && at < table.pageCount();
                    at = pending().nextPage(at + 1)) {
                catchUp(table.page(at));
            }
            pending().clear();
        }

        private void catchUp(Page page) {
            batch.clear();
            for (int first = 0, rows = page.size(); first < rows; first += Long.SIZE) {
                long dirty = pending().word(page.tableRow(first)) & -1L >>> -Math.min(Long.SIZE, rows - first);
                long matching = filter.rowsAround(table(), page.location(first));
                for (long left = dirty & ~matching; left != 0; left &= left - 1) {
                    forget(page.tableRow(first + Long.numberOfTrailingZeros(left)));
                }
                for (long left = dirty & matching; left != 0; left &= left - 1) {
                    batch.add(identify(page, first + Long.numberOfTrailingZeros(left)));
                }
            }
            update(batch);
        }

        private int identify(Page page, int row) {
            int id = ids[page.tableRow(row)];
            if (id == NO_ID) {
                id = newId();
                ids[page.tableRow(row)] = id;
            }
            locations[id] = page.location(row);
            handles[id] = store.entities().handle(page.entitySlot(row));
            return id;
        }
    }

    RowIndex(Indexes owner, TableFilter filter, @Nullable ColumnSet source) {
        store = owner.store;
        storeLock = owner;
        this.filter = filter;
        this.source = source;
    }

    /** Forgets every id. */
    abstract void clear();

    /** Reads the values of some rows, which may be new. */
    abstract void update(IdList ids);

    abstract void removeId(int id);

    /** Ends a round of changes. */
    abstract void commit();

    public final int location(int id) {
        return locations[id];
    }

    public final long handle(int id) {
        return handles[id];
    }

    /** The index of a row's entity, by which ties are broken. */
    final int rank(int id) {
        return (int) handles[id];
    }

    private int newId() {
        if (freeIds.size() > 0) {
            return freeIds.removeLast();
        }
        if (idLimit == handles.length) {
            locations = Arrays.copyOf(locations, idLimit + idLimit / 2 + 16);
            handles = Arrays.copyOf(handles, locations.length);
        }
        return idLimit++;
    }

    /** Takes in every change so far. It must come before each search. */
    public final void refresh(boolean callerWrites) {
        if (callerWrites) {
            // Another such system may be publishing too, to a cursor that follows both.
            synchronized (storeLock) {
                publish();
            }
        } else {
            publish();
        }
        if (stale) {
            catchUp();
        }
    }

    /** While systems run, there is nothing to publish but the caller's own writes. */
    private void publish() {
        store.publishRows();
        if (source != null) source.publish();
    }

    private synchronized void catchUp() {
        if (!stale) {
            return;
        }
        try {
            takeChanges(cursor == null ? startAfresh() : cursor);
        } catch (OutOfMemoryError full) {
            // What is half built is of no use, and the game needs its memory back.
            forgetAll();
            throw full;
        }
        allStale = false;
        stale = false;
    }

    private void takeChanges(ChangeCursor<TableRows> changes) {
        if (allStale) {
            List<TableRows> tables = changes.entries();
            for (int i = 0; i < tables.size(); i++) {
                tables.get(i).pending().addRange(0, tables.get(i).table().size());
                tables.get(i).catchUp();
            }
        }
        changes.forEachChanged(catchUp);
        // Searches and memory follow the highest id, so the index must shrink with its query.
        if (idLimit > FEW_IDS && idLimit > 8L * (idLimit - freeIds.size())) {
            startAfresh().forEachChanged(catchUp);
        }
        commit();
    }

    private void forgetAll() {
        close();
        freeIds.clear();
        idLimit = 0;
        locations = new int[0];
        handles = new long[0];
        clear();
    }

    private ChangeCursor<TableRows> startAfresh() {
        forgetAll();
        ChangeCursors.Interest interest =
                new ChangeCursors.Interest(filter, source == null ? List.of() : List.of(source));
        synchronized (storeLock) {
            cursor = ChangeCursors.mirroring(store, interest, TableRows::new);
            return cursor;
        }
    }

    /** Hears that any value may have changed without a mark. */
    final void invalidate() {
        allStale = true;
        stale = true;
    }

    /** Stops following the store. */
    private void close() {
        synchronized (storeLock) {
            if (cursor != null) cursor.close();
            cursor = null;
        }
    }
}
