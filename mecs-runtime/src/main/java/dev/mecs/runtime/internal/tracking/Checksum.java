package dev.mecs.runtime.internal.tracking;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Computes a simulation's checksum, as a sum of hashes over its entities and their components, keyed by handle and
 * {@code UniqueID}. A sum ignores the order of tables and rows. It also lets the partial sum of a few rows be cached
 * until one of them changes.
 */
public final class Checksum {
    /** How many rows have one cached sum. Fewer would cost memory, and more would make scattered changes slow. */
    private static final int GROUP = 16;

    private static final int GROUPS_PER_PAGE = Page.ROWS / GROUP;

    private final Store store;
    private final ChangeCursor<PartialSums> cursor;
    private final Consumer<PartialSums> update = PartialSums::update;
    private final long[] hashes = new long[GROUP];
    private long entitySum;
    private long singletonSum;

    public Checksum(Store store) {
        this.store = store;
        cursor = ChangeCursors.ofEverything(store, PartialSums::new);
    }

    /** The checksum, given the sum of the hashes of the timers and the history. */
    public long value(long otherSum) {
        store.publish();
        cursor.forEachChanged(update);
        return Hashing.combine(entitySum + otherSum, singletonSum);
    }

    /** Forgets every cached sum, after writes that were never published. */
    public void reset() {
        cursor.reset();
    }

    private final class PartialSums extends PendingRows {
        // The values that it follows, or null for the entities' handles.
        private final @Nullable TableColumns tableColumns;
        private final Table table;
        private final RowSet pending = pending();
        private final long key;
        private long[] byGroup = new long[1];

        PartialSums(Table table, @Nullable TableColumns tableColumns) {
            super(table);
            this.table = table;
            this.tableColumns = tableColumns;
            key = tableColumns == null
                    ? 0
                    : Hashing.of(store.typeRegistry()
                            .factory(tableColumns.columnSet().type())
                            .id());
        }

        @Override
        protected void changed(RowSet rows) {
            if (!isOneGroup()) {
                pending.addAll(rows);
            }
        }

        // Most tables of most games are this small, and then it does not matter which rows changed.
        private boolean isOneGroup() {
            return byGroup.length == 1 && table.size() <= GROUP;
        }

        @Override
        protected void reset() {
            for (int group = 0; group < byGroup.length; group++) {
                replace(group, 0);
            }
            pending.addRange(0, table.size());
        }

        void update() {
            if (isOneGroup()) {
                replace(0, table.size() == 0 ? 0 : partialSum(table.page(0), 0, table.size()));
                return;
            }
            int groups = (table.size() + GROUP - 1) / GROUP;
            if (groups > byGroup.length) {
                if (byGroup.length == 1) {
                    pending.addRange(0, Math.min(Page.ROWS, table.size()));
                }
                byGroup = Arrays.copyOf(byGroup, groups + groups / 4);
            }
            for (int page = pending.nextPage(0); page >= 0; page = pending.nextPage(page + 1)) {
                int size = table.rowsIn(page);
                int limit = Math.min(GROUPS_PER_PAGE, byGroup.length - page * GROUPS_PER_PAGE) * GROUP;
                int from = pending.nextRow(page, 0) & -GROUP;
                while (from < limit) {
                    long partialSum =
                            from < size ? partialSum(table.page(page), from, Math.min(GROUP, size - from)) : 0;
                    replace(page * GROUPS_PER_PAGE + from / GROUP, partialSum);
                    from = from + GROUP < limit ? pending.nextRow(page, from + GROUP) & -GROUP : limit;
                }
            }
            pending.clear();
        }

        private void replace(int group, long partialSum) {
            if (table.holdsSingletons()) {
                singletonSum += partialSum - byGroup[group];
            } else {
                entitySum += partialSum - byGroup[group];
            }
            byGroup[group] = partialSum;
        }

        private long partialSum(Page page, int from, int rows) {
            long holders =
                    tableColumns == null ? -1 : tableColumns.columnSet().rowsAround(page.location(from)) >>> from;
            if (holders << -rows == 0) {
                return 0;
            }
            for (int i = 0; i < rows; i++) {
                hashes[i] = Hashing.mix(store.entityAt(page, from + i));
            }
            // A zeroed singleton adds nothing, so that declaring one does not change a game's checksums.
            if (tableColumns != null && !hashValues(page, tableColumns, from, rows) && table.holdsSingletons()) {
                return 0;
            }
            long sum = 0;
            for (int i = 0; i < rows; i++) {
                sum += hashes[i] & -(holders >>> i & 1);
            }
            return sum;
        }

        /** Mixes the rows' values into {@link #hashes}, and says whether any cell is not zero. */
        private boolean hashValues(Page page, TableColumns values, int from, int rows) {
            for (int i = 0; i < rows; i++) {
                hashes[i] = Hashing.combine(hashes[i], key);
            }
            long any = 0;
            for (Column column : values.columnSet().columns()) {
                long first = page.address(values, column, from);
                for (int element = 0; element < column.count(); element++) {
                    long cell = first + (long) element * column.size();
                    for (int i = 0; i < rows; i++, cell += column.width()) {
                        long bits = column.scalar().canonical(Memory.get(cell, column.size()));
                        hashes[i] = Hashing.combine(hashes[i], bits);
                        any |= bits;
                    }
                }
            }
            return any != 0;
        }
    }
}
