package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.schedule.staging.RowBlock;
import dev.mecs.runtime.internal.schedule.staging.RowSelection;
import dev.mecs.runtime.internal.storage.ChangeCursors;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.PendingRows;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Trigger;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs a per-entity system for the rows that have changed, in table order.
 *
 * <p>A part is a page with pending rows. It runs whole or, if few of its rows are pending or some lack a toggled
 * component, just those are gathered. Neighbouring parts of the same kind are staged together, as one block.
 */
final class EntityStep extends SystemStep {
    private static final int ENTRY_SHIFT = 40;
    private static final int PAGE_SHIFT = 16;
    private static final long SPARSE = 1L << (PAGE_SHIFT - 1);

    private final ChangeCursor<PendingRows> rows;
    private final boolean oneByOne;
    // Each part packs its table's entry in the cursor, its page, the SPARSE bit, and how many rows will run.
    private final LongList parts = new LongList();
    private int planned;
    private int matching;

    EntityStep(MethodInstance instance, Trigger.EachTick trigger) {
        super(instance, trigger, false);
        rows = ChangeCursors.ofRows(store, ownInterest());
        oneByOne = instance.schedule.settings.verify();
    }

    @Override
    void close() {
        super.close();
        rows.close();
    }

    @Override
    int planParts(boolean woken) {
        boolean all = woken || instance.unchecked;
        if (!rows.takeDirty() && !all) {
            return 0;
        }
        parts.clear();
        planned = 0;
        matching = 0;
        List<PendingRows> tables = rows.entries();
        for (int number = 0; number < tables.size(); number++) {
            Table table = tables.get(number).table();
            RowSet pending = tables.get(number).pending();
            matching += instance.filter.count(table);
            if (all) {
                pending.addRange(0, table.size());
            }
            for (int page = pending.nextPage(0); page >= 0; page = pending.nextPage(page + 1)) {
                planPage(number, table, pending, page);
            }
        }
        return parts.size();
    }

    private void planPage(int tableEntry, Table table, RowSet pending, int page) {
        int size = table.rowsIn(page);
        boolean allMatch = !instance.filter.isByRow() || dropMismatches(table, pending, page, size);
        int count = pending.count(page, size);
        if (count == 0) {
            pending.removePageUnsummarised(page);
            pending.updateSummary(page);
        } else {
            boolean sparse = oneByOne || !allMatch || RowSet.isSparse(count, size);
            parts.add((long) tableEntry << ENTRY_SHIFT | (long) page << PAGE_SHIFT | (sparse ? SPARSE | count : size));
            planned += sparse ? count : size;
        }
    }

    /** Takes the rows with the wrong toggled components out of a page's pending ones. Says whether all rows match. */
    private boolean dropMismatches(Table table, RowSet pending, int page, int size) {
        boolean allMatch = true;
        for (int row = 0; row < size; row += Long.SIZE) {
            int tableRow = page << Page.SHIFT | row;
            long matches = instance.filter.rowsAround(table, table.location(tableRow));
            pending.retainUnsummarised(tableRow, matches);
            allMatch &= ~matches << -Math.min(Long.SIZE, size - row) == 0;
        }
        return allMatch;
    }

    @Override
    int plannedRuns() {
        return planned;
    }

    @Override
    int possibleRuns() {
        return matching;
    }

    @Override
    int run(Invocation invocation, int fromPart, int toPart) {
        RowBlock block = invocation.block();
        block.notePendingIn(rows.entries());
        RowSelection selection = block.open();
        try {
            int part = fromPart;
            while (part < toPart) {
                part = isSparse(part)
                        ? runSparse(invocation, selection, part, toPart)
                        : runWhole(invocation, selection, part, toPart);
            }
            return block.rowsSinceOpen();
        } finally {
            block.close();
        }
    }

    /** Runs as many successive whole pages as fit a block, and gives the part after them. */
    private int runWhole(Invocation invocation, RowSelection selection, int fromPart, int toPart) {
        Table first = entryOf(fromPart).table();
        selection.clear();
        int part = fromPart;
        for (; part < toPart && !isSparse(part) && selection.hasSpace(rowsOf(part)); part++) {
            PendingRows tableEntry = entryOf(part);
            if (!invocation.block().canShare(first, tableEntry.table())) {
                break;
            }
            tableEntry.pending().removePageUnsummarised(pageOf(part));
            selection.add(tableEntry.table().pageId(pageOf(part)), rowsOf(part), entryNumberOf(part));
        }
        invocation.callForBlock();
        return part;
    }

    /** Runs as many successive sparse parts of one table as fit a block, and gives the part after them. */
    private int runSparse(Invocation invocation, RowSelection selection, int fromPart, int toPart) {
        int number = entryNumberOf(fromPart);
        PendingRows tableEntry = entryOf(fromPart);
        int count = 0;
        int part = fromPart;
        for (; part < toPart && entryNumberOf(part) == number && isSparse(part); part++) {
            if (count + rowsOf(part) > Page.ROWS) {
                break;
            }
            tableEntry
                    .pending()
                    .takeUnsummarised(
                            pageOf(part), rowsOf(part), pageOf(part) << Page.SHIFT, selection.tableRows, count);
            count += rowsOf(part);
        }
        int blockSize = oneByOne ? 1 : count;
        for (int from = 0; from < count; from += blockSize) {
            selection.gather(tableEntry.table(), number, from, blockSize);
            invocation.callForBlock();
        }
        return part;
    }

    @Override
    void mergeDirtyRows() {
        for (int part = 0; part < parts.size(); part++) {
            PendingRows tableEntry = entryOf(part);
            mergeDirtyRowsOf(tableEntry.table(), pageOf(part));
            if (tableEntry.pending().updateSummary(pageOf(part))) {
                rows.markDirty();
            }
        }
    }

    @Override
    void dryRun(Supplier<Invocation> invocations) {
        for (PendingRows tableEntry : rows.entries()) {
            Table table = tableEntry.table();
            for (int row = instance.filter.nextRow(table, 0);
                    row < table.size();
                    row = instance.filter.nextRow(table, row + 1)) {
                invocations.get().callForRow(table, row);
            }
            for (int page = 0; page < table.pageCount(); page++) {
                mergeDirtyRowsOf(table, page);
            }
        }
    }

    private PendingRows entryOf(int part) {
        return rows.entries().get(entryNumberOf(part));
    }

    private int entryNumberOf(int part) {
        return (int) (parts.get(part) >>> ENTRY_SHIFT);
    }

    private boolean isSparse(int part) {
        return (parts.get(part) & SPARSE) != 0;
    }

    private int rowsOf(int part) {
        return (int) (parts.get(part) & (SPARSE - 1));
    }

    private int pageOf(int part) {
        return (int) ((parts.get(part) & ((1L << ENTRY_SHIFT) - 1)) >>> PAGE_SHIFT);
    }
}
