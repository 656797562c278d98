package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Parameter;
import org.jspecify.annotations.Nullable;

/** Turns a row into a number that ascends in the order of an {@code @OrderBy}. */
public final class SortKey {
    private final @Nullable FieldKey field;
    private final boolean descending;

    /** The values are null if the order is that of the entities' indices. */
    public SortKey(@Nullable ColumnSet values, Parameter.Order order) {
        field = values == null ? null : new FieldKey(values, columnOf(values, order.field()), order.type());
        descending = order.descending();
    }

    private static Column columnOf(ColumnSet values, String path) {
        for (Column column : values.columns()) {
            if (column.name().equals(path)) return column;
        }
        throw new IllegalStateException("The field " + path + " that an @OrderBy names is gone. Rebuild the game.");
    }

    public long of(int location, int entityIndex) {
        long key = field == null ? entityIndex : field.sortable(location);
        return descending ? ~key : key;
    }

    /** The column that it sorts by, or null if it goes by entity index. */
    public @Nullable Column column() {
        return field == null ? null : field.column();
    }

    /** Like {@link #of}, for a cell of that column which is in no row. */
    public long ofBits(long cell, int entityIndex) {
        long key = field == null ? entityIndex : field.sortableOf(field.valueOf(cell));
        return descending ? ~key : key;
    }
}
