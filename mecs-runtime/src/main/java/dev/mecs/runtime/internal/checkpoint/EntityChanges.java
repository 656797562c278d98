package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;

/** The rows of a table that an entity has entered or left since the checkpoint. */
final class EntityChanges extends TableChanges {
    private final Store store;
    private final KeptTable kept;
    private final EntityIndex.Kept index;
    private final RowSet droppedTables;

    /** It adds its table's number to {@code droppedTables} if the table goes. */
    EntityChanges(Store store, Table table, KeptTable kept, EntityIndex.Kept index, RowSet droppedTables) {
        super(table);
        this.store = store;
        this.kept = kept;
        this.index = index;
        this.droppedTables = droppedTables;
    }

    @Override
    protected void reset() {
        droppedTables.include(table().number());
    }

    @Override
    long growth() {
        // The entity index takes twice as much again.
        return 3 * kept.slots.growthFor(table().size());
    }

    @Override
    void keepRows(int[] rows) {
        Table table = table();
        RowSet pending = pending();
        kept.size = table.size();
        for (int at = pending.nextPage(0); hasEntities(at); at = pending.nextPage(at + 1)) {
            Page page = table.page(at);
            int count = take(page, rows);
            if (count <= KeptColumns.FEW_ROWS && kept.slots.covers(page)) {
                kept.slots.keep(page, page.address(), rows, count);
            } else {
                kept.slots.keep(page, page.address());
            }
            for (int i = 0; i < count; i++) {
                index.keep(page.entitySlot(rows[i]));
            }
        }
    }

    /** Puts back the index's slots of the entities that are in the pending rows now. */
    void goBackInIndex() {
        RowSet pending = pending();
        for (int at = pending.nextPage(0); hasEntities(at); at = pending.nextPage(at + 1)) {
            Page page = table().page(at);
            for (int row = pending.nextRow(at, 0); row < page.size(); row = pending.nextRow(at, row + 1)) {
                index.goBack(page.entitySlot(row));
            }
        }
    }

    /** Gives the table its old number of rows. */
    void goBackInSize() {
        store.setRowCount(store.archetypes().get(table().number()), kept.size);
    }

    @Override
    void goBack(int[] rows) {
        RowSet pending = pending();
        for (int at = pending.nextPage(0); hasEntities(at); at = pending.nextPage(at + 1)) {
            Page page = table().page(at);
            int count = take(page, rows);
            if (count <= KeptColumns.FEW_ROWS) {
                kept.slots.goBack(page, page.address(), rows, count);
            } else {
                kept.slots.goBack(page, page.address());
            }
            // Even a row that has the same slot again may have held another generation, or other toggled components.
            for (int i = 0; i < count; i++) {
                index.place(page.entitySlot(rows[i]), page.location(rows[i]));
                store.markEntered(table(), page.tableRow(rows[i]));
            }
        }
    }

    private boolean hasEntities(int page) {
        return page >= 0 && page < table().pageCount() && !table().holdsSingletons();
    }

    /** Moves a page's pending rows to {@code rows}, and gives their number. */
    private int take(Page page, int[] rows) {
        int count = pending().count(page.index(), page.size());
        pending().takeUnsummarised(page.index(), count, rows);
        return count;
    }
}
