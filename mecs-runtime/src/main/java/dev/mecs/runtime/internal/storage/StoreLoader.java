package dev.mecs.runtime.internal.storage;

import java.util.List;

/** Puts a {@link StoreData} into a store. */
public final class StoreLoader {
    private StoreLoader() {}

    /** Refuses saved data that would not fit the limits, or else makes room in the entity index for it. */
    public static void reserve(Store store, StoreData data) {
        StoreData.checkByteOrder();
        long bytes = ToggledData.bytesInPages(data, store.columnSets());
        long pageCount = 0;
        for (TableData table : data.tables()) {
            bytes += Table.capacityFor(table.size()) * Table.rowSize(store.columnSets(), table.types());
            // A table may keep one empty page.
            pageCount += table.chunks().size() + 1;
        }
        store.arena().checkLimit("The snapshot", bytes);
        PageDirectory.checkCount(pageCount);
        store.entities().growTo(data.generations().length);
    }

    /**
     * Replaces all tables and rows with valid saved ones, and marks them all as dirty. A table that is in the right
     * place is reused.
     */
    public static void restore(Store store, StoreData data) {
        store.publishEverything();
        TableIndex tables = store.tableIndex();
        List<TableData> saved = data.tables();
        int kept = 1;
        while (kept < Math.min(saved.size(), store.archetypes().size())
                && store.archetypes()
                        .get(kept)
                        .is(saved.get(kept).types(), saved.get(kept).types().length)) {
            kept++;
        }
        tables.keepFirst(kept);
        int living = 0;
        for (int number = 1; number < saved.size(); number++) {
            living += saved.get(number).size();
        }
        store.entities().restore(data, living);
        for (TableColumns singleton : store.tables().get(0).allTableColumns()) {
            store.pageOf(Store.SINGLETONS).zero(singleton, 0);
        }
        // Until the last table has shrunk, the old and the new rows together may be over the limit.
        store.arena().allowOverLimit(true);
        try {
            for (int number = 0; number < saved.size(); number++) {
                TableData rows = saved.get(number);
                Archetype archetype = number < kept ? store.archetypes().get(number) : tables.find(rows.types());
                if (rows.size() > 0 || archetype.table != null) {
                    load(store, tables.reserve(archetype, 0), rows, data);
                }
            }
            ToggledData.load(store, data);
        } finally {
            store.arena().allowOverLimit(false);
        }
        store.relations().rebuild();
    }

    private static void load(Store store, Table table, TableData saved, StoreData data) {
        store.resize(table, saved.size());
        for (int index = 0; index < table.pageCount(); index++) {
            Page page = table.page(index);
            page.load(saved.chunks().get(index), saved.types());
            if (!table.holdsSingletons()) {
                store.entities().place(saved.chunks().get(index), page.size(), page.location(0), data.generations());
            }
        }
    }
}
