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
