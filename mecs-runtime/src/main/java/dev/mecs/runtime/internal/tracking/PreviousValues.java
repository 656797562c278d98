package dev.mecs.runtime.internal.tracking;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import java.util.List;

/**
 * Keeps a copy of a component as it was before the systems ran, for {@code @Previous} readers that come after a writer.
 * Refreshing the copy is a change of the copy, which wakes those readers one tick after the write.
 */
public final class PreviousValues {
    private final ColumnSet values;
    private final ColumnSet copy;
    private final ChangeCursor<PendingRows> stale;

    public PreviousValues(Store store, ColumnSet copy) {
        this.values = store.columnSets().values(copy.type());
        this.copy = copy;
        this.stale = ChangeCursors.ofRows(
                store, new ChangeCursors.Interest(TableFilter.having(store, copy.type()), List.of(values)));
    }

    public void refresh() {
        if (!stale.takeDirty()) {
            return;
        }
        List<PendingRows> tables = stale.entries();
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i).table();
            RowSet pending = tables.get(i).pending();
            for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
                if (values.isIn(table.page(at).id())) refresh(table.page(at), pending);
            }
            pending.clear();
        }
        copy.publish();
    }

    private void refresh(Page page, RowSet pending) {
        TableColumns from = page.table().tableColumns(values);
        TableColumns to = page.table().tableColumns(copy);
        int at = page.index();
        if (RowSet.isSparse(pending.count(at, page.size()), page.size())) {
            for (int row = pending.nextRow(at, 0); row < page.size(); row = pending.nextRow(at, row + 1)) {
                page.copyRow(from, row, page, to, row);
                to.markChanged(page.tableRow(row));
            }
        } else {
            page.copyRows(from, to);
            to.markPage(at, page.size());
        }
    }
}
