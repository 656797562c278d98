package dev.mecs.runtime.internal.tracking;

import dev.mecs.runtime.internal.change.Presence;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Filter;
import dev.mecs.runtime.spi.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Decides which rows a method or a query covers, from its required components and its {@code @With}, {@code @Without}
 * and {@code @WithAny}. Most components decide for a whole table, and toggled ones then for each row of it. The
 * singletons' table matches only a filter that asks for a singleton.
 */
public final class TableFilter {
    /** Some components: those that a table has or lacks, and the rows that have each of the toggled ones. */
    private static final class Types {
        static final Types NONE = new Types(new int[0], new Presence[0]);

        final int[] ofTable;
        final Presence[] ofRow;

        private Types(int[] ofTable, Presence[] ofRow) {
            this.ofTable = ofTable;
            this.ofRow = ofRow;
        }

        static Types of(ColumnSets columnSets, int[] types) {
            if (types.length == 0) return NONE;
            int[] plain = new int[types.length];
            int count = 0;
            List<Presence> toggled = new ArrayList<>();
            for (int type : types) {
                Presence presence = columnSets.values(type).presence();
                if (presence == null) plain[count++] = type;
                else toggled.add(presence);
            }
            return new Types(Arrays.copyOf(plain, count), toggled.toArray(NONE.ofRow));
        }

        int countIn(Table table) {
            int count = 0;
            for (int type : ofTable) {
                if (table.has(type)) count++;
            }
            return count;
        }

        long anyAround(int location) {
            long rows = 0;
            for (Presence presence : ofRow) rows |= presence.word(location);
            return rows;
        }
    }

    private final Types with;
    private final Types without;
    private final Types withAny;
    private final boolean byRow;

    private TableFilter(Types with, Types without, Types withAny) {
        this.with = with;
        this.without = without;
        this.withAny = withAny;
        byRow = with.ofRow.length + without.ofRow.length + withAny.ofRow.length > 0;
    }

    public static TableFilter having(Store store, int... types) {
        return of(store, types, new int[0]);
    }

    public static TableFilter of(Store store, int[] with, int[] without) {
        ColumnSets sets = store.columnSets();
        return new TableFilter(Types.of(sets, with), Types.of(sets, without), Types.NONE);
    }

    public static TableFilter of(Store store, List<Parameter> parameters, Filter filter) {
        List<ComponentFactory<?>> required = new ArrayList<>(filter.with());
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.Access access && access.required()) {
                required.add(access.component());
            }
        }
        return new TableFilter(types(store, required), types(store, filter.without()), types(store, filter.withAny()));
    }

    private static Types types(Store store, List<ComponentFactory<?>> components) {
        int[] types = new int[components.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = store.typeRegistry().indexOf(components.get(i));
        }
        return Types.of(store.columnSets(), types);
    }

    /** Whether the table's rows match or, if the filter {@link #isByRow}, may match. */
    public boolean matches(Table table) {
        return with.countIn(table) == with.ofTable.length
                && without.countIn(table) == 0
                && (withAny.ofTable.length == 0 || withAny.ofRow.length > 0 || withAny.countIn(table) > 0)
                && (with.ofTable.length > 0 || !table.holdsSingletons());
    }

    /** Whether it names a toggled component, so that the rows of a matching table may differ. */
    public boolean isByRow() {
        return byRow;
    }

    /** In a table that matches, a bit for each of the 64 rows around a location that does too, or is unused. */
    public long rowsAround(Table table, int location) {
        long rows = ~without.anyAround(location);
        for (Presence presence : with.ofRow) rows &= presence.word(location);
        return withAny.ofRow.length == 0 || withAny.countIn(table) > 0 ? rows : rows & withAny.anyAround(location);
    }

    /** Whether a row of a table that matches does too. */
    public boolean matchesRow(Page page, int row) {
        return !byRow || (rowsAround(page.table(), page.location(row)) >>> row & 1) != 0;
    }

    /** How many rows of a table that matches do too. */
    public int count(Table table) {
        return byRow ? countByRow(table) : table.size();
    }

    private int countByRow(Table table) {
        int count = 0;
        for (int row = 0; row < table.size(); row += Long.SIZE) {
            long rows = rowsAround(table, table.location(row));
            count += Long.bitCount(rows << -Math.min(Long.SIZE, table.size() - row));
        }
        return count;
    }

    /** The first row from {@code from} on that matches, in a table that does. If there is none, it is past the end. */
    public int nextRow(Table table, int from) {
        if (!byRow) {
            return from;
        }
        for (int row = from; row < table.size(); row = (row | (Long.SIZE - 1)) + 1) {
            long left = rowsAround(table, table.location(row)) >>> row;
            if (left != 0) return row + Long.numberOfTrailingZeros(left);
        }
        return Math.max(from, table.size());
    }
}
