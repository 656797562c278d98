package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.PackedBytes;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.schedule.staging.PlannedPages;
import dev.mecs.runtime.internal.schedule.staging.RowBlock;
import dev.mecs.runtime.internal.schedule.staging.RowSelection;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.spi.Trigger;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs a per-entity system for the rows that have changed, in table order.
 *
 * <p>A part is a page that runs whole, or a {@link RowSet span} of pages whose pending rows are gathered. Rows are
 * gathered where few are pending, or some lack a toggled component. Neighbouring parts of the same kind are staged
 * together, as one block.
 */
final class EntityStep extends SystemStep {
    private final ChangeCursor<PendingRows> rows;
    private final boolean oneByOne;
    private final boolean runsWholePages;
    // Whether a span may have several pages. Threads share out parts, so with those each page stays its own.
    private final boolean joinsPages;
    private final boolean listsRows;
    private final PlannedPages parts = new PlannedPages();
    private int matching;

    // Whether any row of this run may be pending again. Workers only ever set it.
    private boolean staysAwake;

    EntityStep(MethodInstance instance, Trigger.EachTick trigger) {
        super(instance, trigger, false);
        rows = ChangeCursors.ofRows(store, ownInterest());
        oneByOne = instance.schedule.settings.verify();
        runsWholePages = !oneByOne && !instance.filter.isByRow();
        joinsPages = runsWholePages && instance.schedule.settings.threads() == 1;
        listsRows = trigger.listsRows() && !oneByOne;
    }

    @Override
    int planParts(boolean woken) {
        boolean all = woken || instance.unchecked;
        boolean dirty = rows.takeDirty();
        if (!dirty && !all) {
            return 0;
        }
        staysAwake = false;
        // No row has come, gone or become pending, so a plan that had them all is still right.
        if (!dirty && plansEveryRow()) {
            return parts.size();
        }
        parts.clear();
        matching = 0;
        List<PendingRows> tables = rows.entries();
        for (int number = planSmallTables(tables, 0, all);
                number < tables.size();
                number = planSmallTables(tables, number + 1, all)) {
            Table table = tables.get(number).table();
            RowSet pending = tables.get(number).pending();
            matching += instance.filter.count(table);
            if (all) {
                pending.addRange(0, table.size());
            }
            for (int page = pending.nextPage(0); page >= 0; page = pending.nextPage(page + 1)) {
                page = planPage(number, table, pending, page);
            }
        }
        return parts.size();
    }

    private boolean plansEveryRow() {
        return runsWholePages && parts.plannedRows() == matching;
    }

    /**
     * Plans tables for as long as they are small, and run whole or not at all. It gives the one after them. Setting up
     * the loops over pages and words would cost more than such a table's rows do.
     */
    private int planSmallTables(List<PendingRows> tables, int from, boolean all) {
        if (!runsWholePages) return from;
        // This leaves the loop with no call, so the JIT keeps what it needs in registers.
        parts.reserve(tables.size() - from);
        int number = from;
        for (int end = tables.size(); number < end; number++) {
            Table table = tables.get(number).table();
            RowSet pending = tables.get(number).pending();
            int size = table.size();
            if (size > Long.SIZE || !pending.isSmall()) break;
            int count = all || size == 0 ? size : Long.bitCount(pending.word(0) << -size);
            if (count > 0) {
                if (RowSet.isSparse(count, size)) break;
                parts.add(number, 0, table.pageId(0), size, PlannedPages.WHOLE);
            }
            pending.clear();
            matching += size;
        }
        return number;
    }

    /**
     * Plans a part that begins at a page, and gives its last page. Its pages stay in the summary, so that workers can
     * make rows pending again. The next plan drops those that have got none.
     */
    private int planPage(int tableEntry, Table table, RowSet pending, int page) {
        int size = table.rowsIn(page);
        boolean allMatch = !instance.filter.isByRow() || dropMismatches(table, pending, page, size);
        int count = pending.count(page, size);
        if (count == 0) {
            pending.removePage(page);
            return page;
        }
        parts.reserve(1);
        if (oneByOne || !allMatch || RowSet.isSparse(count, size)) {
            return planGathered(tableEntry, table, pending, page, count);
        }
        parts.add(tableEntry, page, table.pageId(page), size, PlannedPages.WHOLE);
        pending.removePageUnsummarised(page);
        return page;
    }

    /**
     * Plans a page whose rows are gathered, with the sparse full pages that follow it, and gives the last. A part for
     * each would cost more than their few rows do.
     */
    private int planGathered(int tableEntry, Table table, RowSet pending, int first, int firstCount) {
        int fullPages = table.size() >>> Page.SHIFT;
        int span = RowSet.ONE_PAGE;
        long filled = PackedBytes.nonZero(pending.wordCounts(first));
        int total = firstCount;
        for (int left = joinsPages ? pending.spanAt(first) & ~span : 0; left != 0; left &= left - 1) {
            int page = first + Integer.numberOfTrailingZeros(left);
            if (page >= fullPages) break;
            long counts = pending.wordCounts(page);
            int count = PackedBytes.sum(counts);
            if (!RowSet.isSparse(count, Page.ROWS) || total + count > Page.ROWS) break;
            if (count == 0) {
                pending.removePage(page);
                continue;
            }
            total += count;
            span |= Integer.lowestOneBit(left);
            filled |= PackedBytes.nonZero(counts) << ((page - first) * Byte.SIZE);
        }
        parts.add(tableEntry, first, table.pageId(first), total, span);
        parts.noteFilledWords(filled);
        return first + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(span);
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
        return parts.plannedRows();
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
                if (parts.span(part) == RowSet.ONE_PAGE
                        && listsRows
                        && invocation.takesLists()
                        && runListed(invocation, selection, part)) {
                    part++;
                    continue;
                }
                part = parts.isGathered(part)
                        ? runGathered(invocation, selection, part, toPart)
                        : runWhole(invocation, selection, part, toPart);
            }
            if (invocation.takeHadEffect()) {
                staysAwake = true;
            }
            return toPart - fromPart == parts.size() ? parts.plannedRows() : parts.rows(fromPart, toPart);
        } finally {
            block.close();
        }
    }

    /** Runs as many successive whole pages as fit a block, and gives the part after them. */
    private int runWhole(Invocation invocation, RowSelection selection, int fromPart, int toPart) {
        int part = selection.selectWhole(parts, fromPart, invocation.block().endOfLikePages(parts, fromPart, toPart));
        invocation.callForBlock();
        return part;
    }

    /**
     * Stages a whole page and runs its pending rows, unless those are few. That beats gathering where a toggled
     * component leaves out only some.
     */
    private boolean runListed(Invocation invocation, RowSelection selection, int part) {
        PendingRows tableEntry = entryOf(part);
        int size = tableEntry.table().rowsIn(parts.index(part));
        if (RowSet.isSparse(parts.rows(part), size)) {
            return false;
        }
        tableEntry.pending().takeUnsummarised(parts.index(part), parts.rows(part), selection.tableRows);
        selection.selectPage(parts.id(part), size, parts.entry(part));
        invocation.callForListed(selection.tableRows, parts.rows(part));
        return true;
    }

    /** Runs as many successive gathered parts of one table as fit a block, and gives the part after them. */
    private int runGathered(Invocation invocation, RowSelection selection, int fromPart, int toPart) {
        int number = parts.entry(fromPart);
        PendingRows tableEntry = entryOf(fromPart);
        int count = 0;
        int part = fromPart;
        for (; part < toPart && parts.entry(part) == number && parts.isGathered(part); part++) {
            if (count + parts.rows(part) > Page.ROWS) {
                break;
            }
            tableEntry
                    .pending()
                    .takeUnsummarised(
                            parts.index(part),
                            parts.filledWords(part),
                            parts.rows(part),
                            parts.index(part) << Page.SHIFT,
                            selection.tableRows,
                            count);
            count += parts.rows(part);
        }
        int blockSize = oneByOne ? 1 : count;
        for (int from = 0; from < count; from += blockSize) {
            selection.gather(tableEntry.table(), number, from, blockSize);
            invocation.callForBlock();
        }
        return part;
    }

    /**
     * A step that has changed every row wakes itself for all, which is cheaper than hearing of each page. If nothing
     * else follows those rows, they need no marks at all.
     */
    @Override
    void publishWrites() {
        if (plansEveryRow() && !staysAwake && written.length == 1 && parts.forgetIfAllUnshared(written[0])) {
            sharedChanges.markDirty();
            written[0].publish();
            return;
        }
        boolean changedAll = plansEveryRow() && parts.allRewrittenInOneOf(written);
        if (changedAll) sharedChanges.markDirty();
        rows.ignoreChanges(changedAll);
        try {
            super.publishWrites();
        } finally {
            rows.ignoreChanges(false);
        }
    }

    @Override
    void mergeDirtyRows() {
        List<PendingRows> tables = rows.entries();
        for (ColumnSet columnSet : written) {
            parts.mergeDirtyRows(columnSet, tables);
        }
        if (staysAwake) rows.markDirty();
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
        return rows.entries().get(parts.entry(part));
    }
}
