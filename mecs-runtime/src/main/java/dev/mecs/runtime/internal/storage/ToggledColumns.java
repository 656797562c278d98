package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.Presence;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.Memory;

/**
 * One toggled component's part of one page: a block of its own with the values and their copies. A page gets it when
 * one of its rows first has the component, and keeps it. The cells of a row that lacks the component mean nothing.
 */
final class ToggledColumns {
    final int type;
    final Presence presence;

    private final Page page;
    private final ColumnSet[] columnSets;
    private long address;
    private int capacity;

    ToggledColumns(Page page, ColumnSet[] columnSets, Presence presence, Arena arena) {
        this.page = page;
        this.columnSets = columnSets;
        this.presence = presence;
        type = columnSets[0].type();
        presence.reserve(page.id());
        allocate(arena);
    }

    /** The bytes that a row takes. */
    static int rowSize(ColumnSet[] columnSets) {
        int bytes = 0;
        for (ColumnSet columnSet : columnSets) {
            bytes += columnSet.size();
        }
        return bytes;
    }

    private void allocate(Arena arena) {
        int bytes = rowSize(columnSets) * page.capacity();
        // A tag has no cells, but needs an address all the same.
        address = bytes == 0 ? 0 : arena.allocate(bytes);
        capacity = page.capacity();
        Memory.fill(address, bytes, (byte) 0);
        long start = bytes == 0 ? page.address() : address;
        for (ColumnSet columnSet : columnSets) {
            columnSet.place(page, start, capacity);
            start += (long) columnSet.size() * capacity;
        }
    }

    /** Follows the page to its new capacity. */
    void grow(Arena arena) {
        long old = address;
        int oldCapacity = capacity;
        allocate(arena);
        long from = old;
        for (ColumnSet columnSet : columnSets) {
            columnSet.copyColumns(from, oldCapacity, columnSet.start(page.id()), capacity);
            from += (long) columnSet.size() * oldCapacity;
        }
        if (old != 0) arena.free(old);
    }

    /** Copies a row's values to a page that has these columns too. */
    void copy(int from, int to) {
        for (ColumnSet columnSet : columnSets) {
            columnSet.copyRow(from, to);
        }
    }

    void free(Arena arena) {
        presence.clear(page.id());
        for (ColumnSet columnSet : columnSets) {
            columnSet.displace(page.id());
        }
        if (address != 0) arena.free(address);
    }
}
