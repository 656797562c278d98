package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.LongList;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.RowSet;
import dev.mecs.runtime.internal.store.Subscription;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.spi.Trigger;
import java.util.function.Supplier;

/**
 * A per-entity system whose rows are independent. A part is a page with pending rows. It runs whole, or, if few of its
 * rows are pending, just those are gathered into a block with their like. Either way rows run in table order.
 */
final class EntityStep extends SystemStep {
    private static final long SPARSE = 1;

    private final Subscription rows;
    private final boolean oneByOne;
    // The feed's number in the high half, then the page's, then the SPARSE bit.
    private final LongList parts = new LongList();
    private int planned;
    private int matching;

    EntityStep(Routine routine, Trigger.EachTick trigger) {
        super(routine, trigger);
        rows = new Subscription(store, routine.filter, ownLayers(routine.terms));
        oneByOne = routine.context.settings.verify();
    }

    @Override
    int planParts(boolean all) {
        if (!rows.alarm().take() && !all) {
            return 0;
        }
        parts.clear();
        planned = 0;
        matching = 0;
        for (int number = 0; number < rows.feeds().size(); number++) {
            Table table = rows.feeds().get(number).table();
            RowSet pending = rows.feeds().get(number).pending();
            matching += table.size();
            if (all) {
                pending.addFirstPages(table.pageCount());
            }
            for (int page = pending.nextPage(0); page >= 0; page = pending.nextPage(page + 1)) {
                planPage(number, table, pending, page);
            }
        }
        return parts.size();
    }

    private void planPage(int feed, Table table, RowSet pending, int page) {
        int size = table.rowsIn(page);
        int count = pending.count(page, size);
        if (count == 0) {
            pending.removePageQuietly(page);
            pending.settle(page);
        } else {
            boolean sparse = oneByOne || RowSet.isSparse(count, size);
            parts.add((long) feed << 32 | (long) page << 1 | (sparse ? SPARSE : 0));
            planned += sparse ? count : size;
        }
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
        Block block = invocation.block();
        block.open();
        try {
            int part = fromPart;
            while (part < toPart) {
                Subscription.Feed feed = feedOf(part);
                block.enter(feed.table(), feed.pending());
                if ((parts.get(part) & SPARSE) != 0) {
                    part = runSparse(invocation, feed, part, toPart);
                } else {
                    feed.pending().removePageQuietly(pageOf(part));
                    block.selectPage(pageOf(part++));
                    invocation.callForBlock();
                }
            }
            return block.rowsSinceOpen();
        } finally {
            block.close();
        }
    }

    /** Runs as many successive sparse parts of one table as fit a block, and gives the part after them. */
    private int runSparse(Invocation invocation, Subscription.Feed feed, int fromPart, int toPart) {
        int[] gathered = invocation.block().gathered();
        RowSet pending = feed.pending();
        int count = 0;
        int part = fromPart;
        for (; part < toPart && feedOf(part) == feed && (parts.get(part) & SPARSE) != 0; part++) {
            int page = pageOf(part);
            int size = feed.table().rowsIn(page);
            if (count + pending.count(page, size) > Page.ROWS) {
                break;
            }
            for (int row = pending.nextRow(page, 0); row < size; row = pending.nextRow(page, row + 1)) {
                gathered[count++] = page << Page.SHIFT | row;
            }
            pending.removePageQuietly(page);
        }
        int blockSize = oneByOne ? 1 : count;
        for (int from = 0; from < count; from += blockSize) {
            invocation.block().selectGathered(from, blockSize);
            invocation.callForBlock();
        }
        return part;
    }

    @Override
    void settle() {
        for (int part = 0; part < parts.size(); part++) {
            Subscription.Feed feed = feedOf(part);
            settleWrites(feed.table(), pageOf(part));
            if (feed.pending().settle(pageOf(part))) {
                rows.alarm().raise();
            }
        }
    }

    @Override
    void rehearse(Supplier<Invocation> invocations) {
        for (Subscription.Feed feed : rows.feeds()) {
            Table table = feed.table();
            for (int row = 0; row < table.size(); row++) {
                invocations.get().callForRow(table, row);
            }
            for (int page = 0; page < table.pageCount(); page++) {
                settleWrites(table, page);
            }
        }
    }

    private Subscription.Feed feedOf(int part) {
        return rows.feeds().get((int) (parts.get(part) >>> 32));
    }

    private int pageOf(int part) {
        return (int) parts.get(part) >>> 1;
    }
}
