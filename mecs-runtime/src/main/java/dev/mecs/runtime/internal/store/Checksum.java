package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Hashes the state as a sum over entities and their components, keyed by handle and {@code UniqueID}. A sum ignores the
 * order of tables and rows, and lets each page's share be kept until the page changes.
 */
public final class Checksum {
    private final Store store;
    private final Subscription changed;
    private final List<long[]> shares = new ArrayList<>();
    private final long[] handles = new long[Page.ROWS];
    private final long[] hashes = new long[Page.ROWS];
    private long entitySum;

    public Checksum(Store store) {
        this.store = store;
        List<Layer> values = store.layers().all().subList(0, store.catalog().size());
        changed = new Subscription(store, TableFilter.ENTITIES, values);
    }

    public long value() {
        store.publish();
        if (changed.alarm().take()) {
            for (int i = 0; i < changed.feeds().size(); i++) {
                update(i, changed.feeds().get(i));
            }
        }
        return Hashing.combine(entitySum, singletonSum());
    }

    private void update(int position, Subscription.Feed feed) {
        Table table = feed.table();
        if (position == shares.size()) {
            shares.add(new long[1]);
        }
        if (shares.get(position).length < table.pageCount()) {
            shares.set(position, Arrays.copyOf(shares.get(position), table.pageCount() * 2));
        }
        long[] byPage = shares.get(position);
        RowSet pending = feed.pending();
        for (int at = pending.nextPage(0); at >= 0 && at < byPage.length; at = pending.nextPage(at + 1)) {
            long share = at < table.pageCount() ? share(table.page(at)) : 0;
            entitySum += share - byPage[at];
            byPage[at] = share;
        }
        pending.clear();
    }

    private long share(Page page) {
        long sum = 0;
        for (int row = 0; row < page.size(); row++) {
            handles[row] = Hashing.mix(store.entityAt(page, row));
            sum += handles[row];
        }
        for (int type : page.table().types()) {
            hashValues(page, type);
            for (int row = 0; row < page.size(); row++) {
                sum += hashes[row];
            }
        }
        return sum;
    }

    // A zeroed singleton adds nothing, so that declaring one does not change a game's checksums.
    private long singletonSum() {
        Page page = store.pageOf(Store.SINGLETONS);
        long sum = 0;
        handles[0] = 0;
        for (int type : page.table().types()) {
            if (hashValues(page, type)) {
                sum += hashes[0];
            }
        }
        return sum;
    }

    /** Fills {@link #hashes} for one component of a page, and says whether any of its cells is not zero. */
    private boolean hashValues(Page page, int type) {
        int rows = page.size();
        long key = Hashing.of(store.catalog().factory(type).id());
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashing.combine(handles[row], key);
        }
        Segment segment = page.table().segment(store.layers().values(type));
        long any = 0;
        for (Column column : segment.layer().columns()) {
            long cell = page.address(segment, column, 0);
            for (int row = 0; row < rows; row++) {
                for (int element = 0; element < column.count(); element++, cell += column.size()) {
                    long bits = column.scalar().canonical(Memory.get(cell, column.size()));
                    hashes[row] = Hashing.combine(hashes[row], bits);
                    any |= bits;
                }
            }
        }
        return any != 0;
    }
}
