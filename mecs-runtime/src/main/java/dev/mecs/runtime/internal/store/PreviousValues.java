package dev.mecs.runtime.internal.store;

import java.util.List;

/**
 * Keeps a copy of a component as it was before the systems ran, for {@code @Previous} readers that come after a writer.
 * Refreshing the copy is a change of the copy, which wakes those readers one tick after the write.
 */
public final class PreviousValues {
    private final Layer values;
    private final Layer copy;
    private final Subscription stale;

    public PreviousValues(Store store, Layer copy) {
        this.values = store.layers().values(copy.type());
        this.copy = copy;
        this.stale = new Subscription(store, TableFilter.having(copy.type()), List.of(values));
    }

    public void refresh() {
        if (!stale.alarm().take()) {
            return;
        }
        List<Subscription.Feed> feeds = stale.feeds();
        for (int i = 0; i < feeds.size(); i++) {
            Table table = feeds.get(i).table();
            RowSet pending = feeds.get(i).pending();
            for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
                refresh(table.page(at), pending);
            }
            pending.clear();
        }
        copy.publish();
    }

    private void refresh(Page page, RowSet pending) {
        Segment from = page.table().segment(values);
        Segment to = page.table().segment(copy);
        int at = page.index();
        if (RowSet.isSparse(pending.count(at, page.size()), page.size())) {
            for (int row = pending.nextRow(at, 0); row < page.size(); row = pending.nextRow(at, row + 1)) {
                page.copyRow(from, row, page, to, row);
                to.markChanged(page.tableRow(row));
            }
        } else {
            page.copyRows(from, to);
            to.changedRows().addPageQuietly(at);
            to.settle(at);
        }
    }
}
