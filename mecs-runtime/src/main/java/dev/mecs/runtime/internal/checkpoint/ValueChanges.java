package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;

/** The rows of a table in which one component may have changed, come or gone since the checkpoint. */
final class ValueChanges extends TableChanges {
    private final Store store;
    private final TableColumns columns;
    private final ColumnSet values;
    private final KeptColumns kept;
    private final RowSet keptHolders;

    ValueChanges(Store store, Table table, TableColumns columns, KeptTable keptTable) {
        super(table);
        this.store = store;
        this.columns = columns;
        values = columns.columnSet();
        kept = keptTable.component(values).values();
        keptHolders = keptTable.component(values).holders();
    }

    @Override
    long growth() {
        // Most pages may have no room for a toggled component, and then neither has the copy.
        return values.isToggled() ? 0 : kept.growthFor(table().size());
    }

    @Override
    void keepRows(int[] rows) {
        Table table = table();
        RowSet pending = pending();
        for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
            Page page = table.page(at);
            if (values.isToggled()) keepHolders(page);
            if (!hasCells(page)) continue;
            int count = pending.count(at, page.size());
            if (count <= KeptColumns.FEW_ROWS && kept.covers(page)) {
                pending.takeUnsummarised(at, count, rows);
                kept.keep(page, values.start(page.id()), rows, count);
            } else {
                kept.keep(page, values.start(page.id()));
            }
        }
    }

    private boolean hasCells(Page page) {
        return values.size() > 0 && values.isIn(page.id());
    }

    private void keepHolders(Page page) {
        for (int row = 0; row < page.size(); row += Long.SIZE) {
            long holders = values.rowsAround(page.location(row));
            keptHolders.retainUnsummarised(page.tableRow(row), holders);
            if (holders != 0) keptHolders.includeWord(page.tableRow(row), holders);
        }
    }

    @Override
    void goBack(int[] rows) {
        Table table = table();
        RowSet pending = pending();
        for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
            Page page = table.page(at);
            if (values.isToggled()) goBackInHolders(page);
            // Only a toggled component can lack a copy, and then no row of the page had it.
            if (!hasCells(page) || !kept.covers(page)) continue;
            int count = pending.count(at, page.size());
            if (count <= KeptColumns.FEW_ROWS) {
                pending.takeUnsummarised(at, count, rows);
                long differing = kept.goBack(page, values.start(page.id()), rows, count);
                for (; differing != 0; differing &= differing - 1) {
                    columns.addUnsummarised(page.tableRow(rows[Long.numberOfTrailingZeros(differing)]));
                }
            } else {
                kept.goBack(page, values.start(page.id()));
                for (int row = 0; row < page.size(); row += Long.SIZE) {
                    columns.addWordUnsummarised(page.tableRow(row), pending.word(page.tableRow(row)));
                }
            }
            columns.mergeDirtyRows(at);
        }
    }

    private void goBackInHolders(Page page) {
        for (int first = 0; first < page.size(); first += Long.SIZE) {
            long inPage = -1L >>> -Math.min(Long.SIZE, page.size() - first);
            long holders = keptHolders.word(page.tableRow(first)) & inPage;
            if (holders != 0) store.forceToggled(page, values.type());
            for (long left = holders ^ values.rowsAround(page.location(first)); left != 0; left &= left - 1) {
                int row = first + Long.numberOfTrailingZeros(left);
                store.rows().toggle(page.location(row), values, (holders >>> row & 1) != 0);
            }
        }
    }
}
