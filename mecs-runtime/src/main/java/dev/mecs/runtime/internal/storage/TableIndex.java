package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.memory.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds or makes the archetype table for a set of component types. Only a restore removes tables, and everything visits
 * them in the order of their creation.
 *
 * <p>A set's signature is the sum of its types' hashes, so adding or removing a type needs no sorting.
 */
final class TableIndex {
    private ColumnSets columnSets;
    private final PageDirectory directory;
    private final List<Table> all = new ArrayList<>();
    private final List<TableListener> listeners = new ArrayList<>();
    private @Nullable Table[] bySignature = new Table[16];

    TableIndex(ColumnSets columnSets, PageDirectory directory) {
        this.columnSets = columnSets;
        this.directory = directory;
    }

    List<Table> all() {
        return all;
    }

    ColumnSets columnSets() {
        return columnSets;
    }

    /** Gives every table the copies of other column sets, or refuses and changes nothing. */
    void replaceCopies(ColumnSets replacement) {
        long growth = 0;
        for (Table table : all) {
            growth += (long) table.capacity() * (Table.rowSize(replacement, table.types()) - table.rowSize());
        }
        Arena arena = directory.arena();
        if (growth > 0) arena.checkSpace(growth);
        columnSets = replacement;
        // Each page is there twice for a moment.
        arena.allowOverLimit(true);
        try {
            for (Table table : all) {
                table.replaceCopies(replacement, arena);
            }
        } finally {
            arena.allowOverLimit(false);
        }
    }

    int listenerCount() {
        return listeners.size();
    }

    /** Calls the listener for every table, present and future. */
    void listen(TableListener listener) {
        listeners.add(listener);
        for (Table table : all) {
            listener.added(table);
        }
    }

    void stopListening(TableListener listener) {
        listeners.remove(listener);
    }

    /** Drops the tables after the first {@code count}. Their changes must have been published. */
    void dropTablesFrom(int count) {
        if (count < all.size()) {
            for (TableListener listener : listeners) {
                listener.tablesDropped(count);
            }
            while (all.size() > count) {
                all.remove(all.size() - 1).free(directory);
            }
            Arrays.fill(bySignature, null);
            all.forEach(this::index);
            all.forEach(Table::forgetEdges);
        }
    }

    /** Makes the first table, that of the singletons. No set of an entity's types finds it. */
    Table addSingletons(int[] types) {
        Table table = new Table(columnSets, 0, types, 0);
        table.reserve(1, directory);
        all.add(table);
        return table;
    }

    /** The table of the first {@code count} of these distinct types, with room for more rows. */
    Table findAndReserve(int[] types, int count, int rows) {
        long signature = 0;
        for (int i = 0; i < count; i++) {
            signature += Hashing.mix(types[i] + 1L);
        }
        int mask = bySignature.length - 1;
        for (int slot = (int) signature & mask; ; slot = (slot + 1) & mask) {
            Table table = bySignature[slot];
            if (table == null) {
                return create(Arrays.copyOf(types, count), signature, rows);
            }
            if (table.signature() == signature && holdsExactly(table, types, count)) {
                table.reserve(rows, directory);
                return table;
            }
        }
    }

    static boolean holdsExactly(Table table, int[] types, int count) {
        for (int i = 0; i < count; i++) {
            if (!table.has(types[i])) return false;
        }
        return table.types().length == count;
    }

    private Table create(int[] types, long signature, int rows) {
        Arrays.sort(types);
        Table table = new Table(columnSets, all.size(), types, signature);
        // First, because a refusal must not leave a table behind: it would change the order of later ones.
        table.reserve(rows, directory);
        all.add(table);
        if (all.size() * 2 > bySignature.length) {
            bySignature = new Table[bySignature.length * 2];
            all.forEach(this::index);
        } else {
            index(table);
        }
        for (TableListener listener : listeners) {
            listener.added(table);
        }
        return table;
    }

    private void index(Table table) {
        if (!table.holdsSingletons()) {
            int mask = bySignature.length - 1;
            int slot = (int) table.signature() & mask;
            while (bySignature[slot] != null) {
                slot = (slot + 1) & mask;
            }
            bySignature[slot] = table;
        }
    }
}
