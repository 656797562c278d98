package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.Scalar;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one component's values as they were when it last caught up with the store, by entity slot, in the form of
 * {@link TickChanges}. Dirty rows are only an upper bound, and comparing them with this copy gives the exact changes.
 *
 * <p>It follows the rows of every table, since an entity that loses the component shows only where it arrives. The
 * entry of a destroyed entity stays until its slot is used again, and its handle then matches no live one.
 */
final class LastValues implements AutoCloseable {
    final int stride;
    long[] words = {};

    /** The room that the last catching up asked of its log. */
    long dirtyWords;

    private final Store store;
    private final ColumnSet values;
    private final ChangeCursor<PendingRows> cursor;
    private final Consumer<PendingRows> compareTable = this::compare;
    // The slots that have got a new handle since the checkpoint.
    private final BitSet added = new BitSet();

    // The dirty rows of one page that have the component, and their padded records.
    private int[] rows = {};
    private byte[] records = {};
    private @Nullable TickChanges log;

    LastValues(Store store, int type) {
        this.store = store;
        values = store.columnSets().values(type);
        stride = 1 + (values.size() + Long.BYTES - 1) / Long.BYTES;
        cursor = ChangeCursors.mirroring(
                store, new ChangeCursors.Interest(TableFilter.having(store), List.of(values)), PendingRows::new);
    }

    /** Where the entry of an entity starts, or -1 if it did not have the component. */
    int find(long entity) {
        long at = (long) store.entities().slotOf(entity) * stride;
        return at < words.length && words[(int) at] == entity ? (int) at : -1;
    }

    void forget(long entity) {
        int at = find(entity);
        if (at >= 0) words[at] = 0;
    }

    /** Whether the store may have changed since the last call. Its changes must have been published. */
    boolean takeDirty() {
        return cursor.takeDirty();
    }

    /** Takes the store's values, and adds what they replace to the log, if there is one. */
    void catchUp(@Nullable TickChanges replaced) {
        log = replaced;
        dirtyWords = 0;
        cursor.forEachChanged(compareTable);
    }

    private void compare(PendingRows dirty) {
        Table table = dirty.table();
        RowSet pending = dirty.pending();
        for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
            Page page = table.page(at);
            if (rows.length < page.size()) {
                rows = new int[Math.min(Page.ROWS, 2 * page.size())];
                records = new byte[rows.length * (stride - 1) * Long.BYTES];
            }
            int dirtyRows = pending.count(at, page.size());
            if (log != null) {
                log.reserve(dirtyRows);
                dirtyWords = Math.max(dirtyWords, log.end + (long) dirtyRows * stride);
            }
            int count = listHolders(page, pending);
            if (count > 0) {
                for (Column column : values.columns()) stage(values.address(page.location(0), column), column, count);
                compare(page, count);
            }
        }
        pending.clear();
    }

    /** Lists the dirty rows that have the component, and notes those that have lost it. */
    private int listHolders(Page page, RowSet pending) {
        int count = 0;
        for (int first = 0, size = page.size(); first < size; first += Long.SIZE) {
            long dirty = pending.word(page.tableRow(first)) & -1L >>> -Math.min(Long.SIZE, size - first);
            long holders = values.isIn(page.id()) ? values.rowsAround(page.location(first)) : 0;
            for (long left = dirty & holders; left != 0; left &= left - 1) {
                rows[count++] = first + Long.numberOfTrailingZeros(left);
            }
            for (long left = dirty & ~holders; left != 0; left &= left - 1) {
                int at = find(store.entityAt(page, first + Long.numberOfTrailingZeros(left)));
                if (at >= 0) {
                    if (log != null) log.add(words, at);
                    words[at] = 0;
                }
            }
        }
        return count;
    }

    /** Copies a column of the listed rows, with one bit pattern for all NaNs. */
    private void stage(long cells, Column column, int count) {
        int padded = (stride - 1) * Long.BYTES;
        int offset = column.offset();
        if (column.scalar() == Scalar.FLOAT && column.count() == 1) {
            for (int i = 0; i < count; i++) {
                float value = Float.intBitsToFloat(Memory.getInt(cells, rows[i] * Float.BYTES));
                LittleEndian.putInt(records, i * padded + offset, Float.floatToIntBits(value));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            for (int done = 0; done < column.width(); done += column.size()) {
                long bits = Memory.get(cells + (long) rows[i] * column.width() + done, column.size());
                LittleEndian.put(
                        records,
                        i * padded + offset + done,
                        column.size(),
                        column.scalar().canonical(bits));
            }
        }
    }

    private void compare(Page page, int count) {
        words = TickChanges.withRoom(words, (long) store.entities().slotLimit() * stride);
        for (int i = 0; i < count; i++) {
            int slot = page.entitySlot(rows[i]);
            long entity = store.entities().handle(slot);
            int at = slot * stride;
            int record = i * (stride - 1) * Long.BYTES;
            if (words[at] != entity) {
                if (log != null) log.addAbsent(entity);
                added.set(slot);
                words[at] = entity;
            } else if (isUnchanged(at, record)) {
                continue;
            } else if (log != null) {
                log.add(words, at);
            }
            for (int word = 1; word < stride; word++) {
                words[at + word] = LittleEndian.getLong(records, record + (word - 1) * Long.BYTES);
            }
        }
    }

    private boolean isUnchanged(int at, int record) {
        for (int word = 1; word < stride; word++) {
            if (words[at + word] != LittleEndian.getLong(records, record + (word - 1) * Long.BYTES)) return false;
        }
        return true;
    }

    void keep() {
        added.clear();
    }

    /** Follows a store that has gone back. The handles that it has taken back will be given to new entities. */
    void goBack() {
        catchUp(null);
        for (int slot = added.nextSetBit(0); slot >= 0; slot = added.nextSetBit(slot + 1)) {
            if (store.entities().locate(words[slot * stride]) < 0) words[slot * stride] = 0;
        }
        added.clear();
    }

    @Override
    public void close() {
        cursor.close();
    }
}
