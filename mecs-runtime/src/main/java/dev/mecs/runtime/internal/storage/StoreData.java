package dev.mecs.runtime.internal.storage;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A heap copy of a store, without its derived data: locations, reverse indices and the copies of values. Nobody changes
 * its arrays.
 *
 * @param generations by index, that of the live entity, or of the next if the index is free
 * @param free the indices that will be reused, next first
 * @param tables in order of creation, with the singletons' one row first
 * @param toggled for each toggled component that any entity has, those entities with just that value
 */
@SuppressWarnings("ArrayRecordComponent")
public record StoreData(int[] generations, int[] free, List<TableData> tables, List<TableData> toggled) {
    public static StoreData of(Store store) {
        checkByteOrder();
        List<TableData> tables = new ArrayList<>(store.archetypes().size());
        for (Archetype archetype : store.archetypes()) {
            Table table = archetype.table;
            List<byte[]> chunks = new ArrayList<>(table == null ? 0 : table.pageCount());
            for (int page = 0; table != null && page < table.pageCount(); page++) {
                chunks.add(table.page(page).save());
            }
            tables.add(new TableData(archetype.types(), table == null ? 0 : table.size(), chunks));
        }
        return new StoreData(
                store.entities().generations(), store.entities().freeIndices(), tables, ToggledData.save(store));
    }

    /** All that holds values: the tables, and then the toggled components. */
    public List<TableData> tablesAndToggled() {
        List<TableData> all = new ArrayList<>(tables);
        all.addAll(toggled);
        return all;
    }

    /** The handle of a live entity, or the next of a free index. */
    public long handle(int index) {
        return (long) generations[index] << 32 | index;
    }

    // Pages are copied as they are.
    static void checkByteOrder() {
        if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
            throw new UnsupportedOperationException("Snapshots need a little-endian processor.");
        }
    }
}
