package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;

/**
 * Where a row goes when a component is added or removed, and which columns it takes along. It is cached, since the same
 * moves repeat. An edge from a table to itself fills the gap that a removed row leaves.
 */
public final class TableEdge {
    /** For tables that do not differ by exactly one type. */
    static final int NO_TYPE = -1;

    // Enough for any offset in a row.
    private static final int BITS = 20;
    private static final int MASK = (1 << BITS) - 1;

    private final Table target;
    private final int difference;

    // For each column: its width, its offset in the target's row, and in the source's, in one number.
    // Most columns are four bytes wide, and those have a list and a loop of their own.
    private final long[] words;
    private final long[] others;

    TableEdge(Table source, Table target) {
        this.target = target;
        difference = onlyDifference(source, target);
        LongList ofWords = new LongList();
        LongList ofOthers = new LongList();
        for (TableColumns from : source.inlineColumns()) {
            TableColumns to = target.find(from.columnSet());
            if (to != null) {
                for (Column column : from.columnSet().columns()) {
                    long packed = (long) column.width() << (2 * BITS)
                            | (long) (to.offset() + column.offset()) << BITS
                            | (from.offset() + column.offset());
                    (column.width() == Integer.BYTES ? ofWords : ofOthers).add(packed);
                }
            }
        }
        words = ofWords.toArray();
        others = ofOthers.toArray();
    }

    private static int onlyDifference(Table source, Table target) {
        int count = 0;
        int last = NO_TYPE;
        for (Table table : new Table[] {source, target}) {
            for (int type : table.types()) {
                if (source.has(type) != target.has(type)) {
                    count++;
                    last = type;
                }
            }
        }
        return count == 1 ? last : NO_TYPE;
    }

    public Table target() {
        return target;
    }

    /** Whether this is the one type that the row gains or loses, and the target is still there. */
    boolean leadsBy(int type) {
        return difference == type && !target.isDropped();
    }

    void copy(Page from, int row, Page to, int toRow) {
        long source = from.address();
        long destination = to.address();
        int capacity = from.capacity();
        int toCapacity = to.capacity();
        long word = source + (long) row * Integer.BYTES;
        long toWord = destination + (long) toRow * Integer.BYTES;
        for (long column : words) {
            int bits = Memory.getInt(word, ((int) column & MASK) * capacity);
            Memory.putInt(toWord, ((int) (column >>> BITS) & MASK) * toCapacity, bits);
        }
        for (long column : others) {
            int width = (int) (column >>> (2 * BITS));
            long cell = source + (((int) column & MASK) * capacity + row * width);
            long toCell = destination + (((int) (column >>> BITS) & MASK) * toCapacity + toRow * width);
            Memory.copy(cell, toCell, width);
        }
    }
}
