package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.codec.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds or makes the archetype, and its table, for a set of component types. Only going back to an earlier state
 * removes archetypes, and everything visits tables in the order in which their archetypes were made.
 *
 * <p>A set's signature is the sum of its types' hashes, so adding or removing a type needs no sorting.
 */
final class TableIndex {
    private final ColumnSets columnSets;
    private final PageDirectory directory;
    private final List<Archetype> archetypes = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private final List<TableListener> listeners = new ArrayList<>();
    private @Nullable Archetype[] bySignature = new Archetype[16];

    TableIndex(ColumnSets columnSets, PageDirectory directory) {
        this.columnSets = columnSets;
        this.directory = directory;
    }

    List<Archetype> archetypes() {
        return archetypes;
    }

    List<Table> all() {
        return tables;
    }

    ColumnSets columnSets() {
        return columnSets;
    }

    int listenerCount() {
        return listeners.size();
    }

    /** Calls the listener for every table, present and future. */
    void listen(TableListener listener) {
        listeners.add(listener);
        for (Table table : tables) {
            listener.added(table);
        }
    }

    void stopListening(TableListener listener) {
        listeners.remove(listener);
    }

    /** Drops a table, with any rows, and keeps its archetype. Its changes must have been published. */
    void drop(Table table) {
        for (TableListener listener : listeners) {
            listener.dropped(table);
        }
        tables.remove(Table.search(tables, table.number()));
        archetypes.get(table.number()).table = null;
        table.drop(directory);
    }

    /** Removes the archetypes after the first {@code count}, and drops their tables. */
    void keepFirst(int count) {
        if (count < archetypes.size()) {
            while (archetypes.size() > count) {
                Table table = archetypes.get(archetypes.size() - 1).table;
                if (table != null) drop(table);
                archetypes.remove(archetypes.size() - 1);
            }
            Arrays.fill(bySignature, null);
            archetypes.forEach(this::index);
        }
    }

    /** Makes the first table, that of the singletons. No set of an entity's types finds it. */
    Table addSingletons(int[] types) {
        archetypes.add(new Archetype(0, types, 0));
        return reserve(archetypes.get(0), 1);
    }

    /** The table of the first {@code count} of these distinct types, none of them toggled, with room for more rows. */
    Table findAndReserve(int[] types, int count, int rows) {
        Archetype archetype = findOrMake(types, count);
        // First, because a refusal must not leave an archetype behind: it would change the order of later ones.
        Table table = reserve(archetype, rows);
        keep(archetype);
        return table;
    }

    /** The archetype of these distinct types, which need have no table. */
    Archetype find(int[] types) {
        Archetype archetype = findOrMake(types, types.length);
        keep(archetype);
        return archetype;
    }

    /** One that it makes is not kept. */
    Archetype findOrMake(int[] types, int count) {
        long signature = 0;
        for (int i = 0; i < count; i++) {
            signature += Hashing.mix(types[i] + 1L);
        }
        int mask = bySignature.length - 1;
        for (int slot = (int) signature & mask; ; slot = (slot + 1) & mask) {
            Archetype archetype = bySignature[slot];
            if (archetype == null) {
                return new Archetype(archetypes.size(), sorted(types, count), signature);
            }
            if (archetype.signature == signature && archetype.is(types, count)) {
                return archetype;
            }
        }
    }

    /** Every game starts through here, and {@code Arrays.sort} takes up to 2 ms to load. */
    private static int[] sorted(int[] types, int count) {
        BitSet set = new BitSet();
        for (int i = 0; i < count; i++) set.set(types[i]);
        int[] sorted = new int[count];
        for (int i = 0; i < count; i++) sorted[i] = set.nextSetBit(i == 0 ? 0 : sorted[i - 1] + 1);
        return sorted;
    }

    /** An archetype's table, which is made if there is none, with room for more rows. */
    Table reserve(Archetype archetype, int rows) {
        Table known = archetype.table;
        Table table = known != null ? known : new Table(columnSets, archetype);
        table.reserve(rows, directory);
        if (known == null) {
            archetype.table = table;
            tables.add(~Table.search(tables, table.number()), table);
            for (TableListener listener : listeners) {
                listener.added(table);
            }
        }
        return table;
    }

    private void keep(Archetype archetype) {
        if (archetype.number() == archetypes.size()) {
            archetypes.add(archetype);
            if (archetypes.size() * 2 > bySignature.length) {
                bySignature = new Archetype[bySignature.length * 2];
                archetypes.forEach(this::index);
            } else {
                index(archetype);
            }
        }
    }

    private void index(Archetype archetype) {
        if (archetype.number() > 0) {
            int mask = bySignature.length - 1;
            int slot = (int) archetype.signature & mask;
            while (bySignature[slot] != null) {
                slot = (slot + 1) & mask;
            }
            bySignature[slot] = archetype;
        }
    }
}
