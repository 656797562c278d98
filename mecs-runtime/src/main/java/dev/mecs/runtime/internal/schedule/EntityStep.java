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
 * rows are pending, just those are gathered. Parts share a block with their like, and rows run in table order.
 */
final class EntityStep extends SystemStep {
    private static final int FEED_SHIFT = 40;
    private static final int PAGE_SHIFT = 16;
    private static final long SPARSE = 1L << (PAGE_SHIFT - 1);

    private final Subscription rows;
    private final boolean oneByOne;
    // The feed's number, the page's, the SPARSE bit, and how many rows will run.
    private final LongList parts = new LongList();
    private int planned;
    private int matching;

    EntityStep(Routine routine, Trigger.EachTick trigger) {
        super(routine, trigger);
        rows = new Subscription(store, routine.filter, ownLayers(routine.terms));
        oneByOne = routine.context.settings.verify();
    }

    @Override
    int planParts(boolean woken) {
        boolean all = woken || routine.unchecked;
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
            parts.add((long) feed << FEED_SHIFT | (long) page << PAGE_SHIFT | (sparse ? SPARSE | count : size));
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
        block.notePendingIn(rows.feeds());
        Selection selection = block.open();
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
    private int runWhole(Invocation invocation, Selection selection, int fromPart, int toPart) {
        Table first = feedOf(fromPart).table();
        selection.clear();
        int part = fromPart;
        for (; part < toPart && !isSparse(part) && selection.hasRoom(rowsOf(part)); part++) {
            Subscription.Feed feed = feedOf(part);
            if (!invocation.block().canShare(first, feed.table())) {
                break;
            }
            feed.pending().removePageQuietly(pageOf(part));
            selection.add(feed.table().page(pageOf(part)), rowsOf(part), feedNumberOf(part));
        }
        invocation.callForBlock();
        return part;
    }

    /** Runs as many successive sparse parts of one table as fit a block, and gives the part after them. */
    private int runSparse(Invocation invocation, Selection selection, int fromPart, int toPart) {
        int number = feedNumberOf(fromPart);
        Subscription.Feed feed = feedOf(fromPart);
        int count = 0;
        int part = fromPart;
        for (; part < toPart && feedNumberOf(part) == number && isSparse(part); part++) {
            if (count + rowsOf(part) > Page.ROWS) {
                break;
            }
            feed.pending().takeQuietly(pageOf(part), rowsOf(part), selection.tableRows, count);
            count += rowsOf(part);
        }
        int blockSize = oneByOne ? 1 : count;
        for (int from = 0; from < count; from += blockSize) {
            selection.gather(feed.table(), number, from, blockSize);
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
        return rows.feeds().get(feedNumberOf(part));
    }

    private int feedNumberOf(int part) {
        return (int) (parts.get(part) >>> FEED_SHIFT);
    }

    private boolean isSparse(int part) {
        return (parts.get(part) & SPARSE) != 0;
    }

    private int rowsOf(int part) {
        return (int) (parts.get(part) & (SPARSE - 1));
    }

    private int pageOf(int part) {
        return (int) ((parts.get(part) & ((1L << FEED_SHIFT) - 1)) >>> PAGE_SHIFT);
    }
}
