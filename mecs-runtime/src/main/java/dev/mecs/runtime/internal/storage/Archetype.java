package dev.mecs.runtime.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A set of components that some entity has had, and its place in the order in which rows are visited. It outlives its
 * {@link Table}, which is dropped once it has stood empty for a while, so this is all that such a table still costs.
 * Toggled components are no part of it.
 */
public final class Archetype {
    private final int number;
    private final int[] types;
    final long signature;

    @Nullable
    Table table;

    Archetype(int number, int[] types, long signature) {
        this.number = number;
        this.types = types;
        this.signature = signature;
    }

    /** Its place in the order of creation. */
    public int number() {
        return number;
    }

    /** The components, in ascending order. Callers do not change the array. */
    public int[] types() {
        return types;
    }

    /** The bytes that its table would have to allocate for more rows. */
    public long growthFor(long rows, ColumnSets columnSets) {
        return table == null ? Table.capacityFor(rows) * Table.rowSize(columnSets, types) : table.growthFor(rows);
    }

    /** The bytes that a toggled component would take besides, if those rows had it. */
    public long toggledGrowthFor(long rows, int type, ColumnSets columnSets) {
        long size = table == null ? 0 : table.size();
        long capacity = Math.min(Page.ROWS, Table.capacityFor(size + rows));
        long pages = rows == 0 ? 0 : ((size + rows - 1) >>> Page.SHIFT) - (size >>> Page.SHIFT) + 1;
        int first = (int) (size >>> Page.SHIFT);
        int end = table == null ? 0 : (int) Math.min(table.pagesHeld(), first + pages);
        for (int index = first; table != null && index < end; index++) {
            capacity = Math.max(capacity, table.page(index).capacity());
            if (columnSets.values(type).isIn(table.pageId(index))) pages--;
        }
        return pages == 0 ? 0 : pages * capacity * ToggledColumns.rowSize(columnSets.of(type));
    }

    /**
     * The bytes that toggled components would take if a row moved here: its own in its new page, and in its old page
     * those of the row that fills the hole.
     */
    public long toggledGrowthForMove(Page from, int row) {
        Table source = from.table();
        ColumnSets columnSets = source.columnSets();
        long bytes = 0;
        for (ToggledColumns columns : from.toggled()) {
            if (columns.presence.has(from.location(row))) bytes += toggledGrowthFor(1, columns.type, columnSets);
        }
        int last = source.size() - 1;
        for (ToggledColumns columns : source.page(last >>> Page.SHIFT).toggled()) {
            if (columns.presence.has(source.location(last))
                    && !columnSets.values(columns.type).isIn(from.id())) {
                bytes += (long) from.capacity() * ToggledColumns.rowSize(columnSets.of(columns.type));
            }
        }
        return bytes;
    }

    /** Whether it is the first {@code count} of these distinct types. */
    public boolean is(int[] others, int count) {
        if (count != types.length) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (others[i] != types[i] && Arrays.binarySearch(types, others[i]) < 0) return false;
        }
        return true;
    }
}
