package dev.mecs.runtime.internal.store;

import java.util.ArrayList;
import java.util.List;

/**
 * The rows of the matching tables that entered, left, moved or changed in some layers since the subscriber last cleared
 * them. Rows that exist when it is made start pending. A pending row may lie past its table's end.
 */
public final class Subscription {
    private final List<Feed> feeds = new ArrayList<>();
    private final Alarm alarm = new Alarm();

    /** One table's pending rows. */
    public final class Feed implements Watcher {
        private final Table table;
        private final RowSet pending = new RowSet();

        private Feed(Table table) {
            this.table = table;
            pending.addFirstPages(table.pageCount());
        }

        public Table table() {
            return table;
        }

        public RowSet pending() {
            return pending;
        }

        @Override
        public void changed(RowSet rows) {
            pending.addAll(rows);
            alarm.raise();
        }
    }

    /** What to do with a pending row. */
    interface RowAction {
        void accept(Page page, int row);
    }

    public Subscription(Store store, TableFilter filter, List<Layer> layers) {
        store.listen(new TableListener() {
            @Override
            public void added(Table table) {
                if (filter.matches(table)) {
                    Feed feed = new Feed(table);
                    feeds.add(feed);
                    Alarm.attach(feed, table, layers);
                }
            }

            @Override
            public void keptOnly(int count) {
                feeds.removeIf(feed -> feed.table.number() >= count);
            }
        });
    }

    /** One feed for each table, in the tables' order. Callers do not change the list. */
    public List<Feed> feeds() {
        return feeds;
    }

    /** Raised whenever rows become pending, so that an idle subscriber need not look at its feeds. */
    public Alarm alarm() {
        return alarm;
    }

    /** Visits the pending rows that still exist, and clears them. */
    void drain(RowAction action) {
        if (alarm.take()) {
            peek(action);
            for (int i = 0; i < feeds.size(); i++) {
                feeds.get(i).pending.clear();
            }
        }
    }

    /** Visits the pending rows that still exist, and leaves them pending. */
    void peek(RowAction action) {
        for (int i = 0; i < feeds.size(); i++) {
            Table table = feeds.get(i).table;
            RowSet pending = feeds.get(i).pending;
            for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
                Page page = table.page(at);
                for (int row = pending.nextRow(at, 0); row < page.size(); row = pending.nextRow(at, row + 1)) {
                    action.accept(page, row);
                }
            }
        }
    }
}
