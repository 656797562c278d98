package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a row is, for the cursors that share it.
 *
 * <p>It holds only under the scope's present stamp, which changes when the call ends and with every edit. After that a
 * cursor looks the entity up again, so it follows moves and can never reach a row that is gone.
 *
 * <p>Moving within a table stores only numbers, which cost no GC barrier, and does not touch the cursors.
 */
class Place {
    private static final long UNKNOWN = -1;
    private static final Cursor[] NO_CURSORS = {};

    final Scope scope;
    private Cursor[] cursors = NO_CURSORS;
    private @Nullable Table table;
    private long stamp = UNKNOWN;
    private long address;
    private int capacity;
    private int tableRow;

    Place(Scope scope) {
        this.scope = scope;
    }

    final void add(Cursor cursor) {
        cursors = Arrays.copyOf(cursors, cursors.length + 1);
        cursors[cursors.length - 1] = cursor;
    }

    /** Turns to a live row. */
    final void place(Page page, int location) {
        if (table != page.table()) {
            enter(page.table());
        }
        address = page.address();
        capacity = page.capacity();
        tableRow = page.tableRow(Page.rowOf(location));
        stamp = scope.stamp();
    }

    private void enter(Table next) {
        table = next;
        for (Cursor cursor : cursors) {
            cursor.enter(next);
        }
    }

    /** Turns to another live row of the same page. */
    final void tableRow(int row) {
        tableRow = row;
    }

    final int tableRow() {
        return tableRow;
    }

    final void forget() {
        stamp = UNKNOWN;
    }

    final boolean isCurrent() {
        return scope.isCurrent(stamp);
    }

    final int entitySlot() {
        return Memory.getInt(address + (long) Page.rowOf(tableRow) * Integer.BYTES);
    }

    /** Where a cell is, in the segment that has this offset. The caller vouches for all three. */
    final long cell(int offset, Column column, int element) {
        int bytes = (offset + column.offset()) * capacity + Page.rowOf(tableRow) * column.width();
        return address + bytes + (long) element * column.size();
    }
}
