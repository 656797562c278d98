package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Copies a store's toggled components to a {@link StoreData} and back. Each is saved like a table of just that
 * component, with its entities in the order of their rows, so the size follows how many have it.
 */
public final class ToggledData {
    private ToggledData() {}

    /** How many entities have a toggled component. */
    public static int count(Store store, int type) {
        ColumnSet values = store.columnSets().values(type);
        int count = 0;
        for (Table table : store.tables()) {
            for (int row = 0; row < table.size(); row += Long.SIZE) {
                count += Long.bitCount(values.rowsAround(table.location(row)));
            }
        }
        return count;
    }

    static List<TableData> save(Store store) {
        List<TableData> saved = new ArrayList<>();
        for (int type : store.columnSets().toggled()) {
            LongList locations = holders(store, type);
            List<byte[]> chunks = new ArrayList<>();
            for (int from = 0; from < locations.size(); from += Page.ROWS) {
                chunks.add(saveChunk(store, store.columnSets().values(type), locations, from));
            }
            if (!chunks.isEmpty()) saved.add(new TableData(new int[] {type}, locations.size(), chunks));
        }
        return saved;
    }

    /** The locations of the rows that have a component, in order. */
    private static LongList holders(Store store, int type) {
        ColumnSet values = store.columnSets().values(type);
        LongList locations = new LongList();
        for (Table table : store.tables()) {
            for (int row = 0; row < table.size(); row += Long.SIZE) {
                for (long left = values.rowsAround(table.location(row)); left != 0; left &= left - 1) {
                    locations.add(table.location(row) + Long.numberOfTrailingZeros(left));
                }
            }
        }
        return locations;
    }

    private static byte[] saveChunk(Store store, ColumnSet values, LongList locations, int from) {
        int rows = Math.min(Page.ROWS, locations.size() - from);
        byte[] chunk = new byte[rows * (Integer.BYTES + values.size())];
        for (int row = 0; row < rows; row++) {
            int location = (int) locations.get(from + row);
            LittleEndian.putInt(
                    chunk, row * Integer.BYTES, store.pageOf(location).entitySlot(Page.rowOf(location)));
            for (Column column : values.columns()) {
                Memory.toArray(values.address(location, column), chunk, position(column, rows, row), column.width());
            }
        }
        return chunk;
    }

    /** Gives the saved components to a store's entities, which have none. The caller has checked the memory limit. */
    static void load(Store store, StoreData data) {
        for (TableData saved : data.toggled()) {
            ColumnSet values = store.columnSets().values(saved.types()[0]);
            for (int number = 0; number < saved.chunks().size(); number++) {
                loadChunk(store, values, saved.chunks().get(number), saved.rowsIn(number));
            }
        }
    }

    private static void loadChunk(Store store, ColumnSet values, byte[] chunk, int rows) {
        for (int row = 0; row < rows; row++) {
            // The chunk holds slots, which in a view are not the indices.
            int location = store.entities().locate(store.entities().handle(TableData.entityIndex(chunk, row)));
            Page page = store.pageOf(location);
            store.reserveToggled(page, values.type());
            store.rows().toggle(location, values, true);
            for (Column column : values.columns()) {
                Memory.fromArray(chunk, position(column, rows, row), column.width(), values.address(location, column));
            }
        }
    }

    private static int position(Column column, int rows, int row) {
        return (Integer.BYTES + column.offset()) * rows + row * column.width();
    }

    /** The off-heap bytes that they take once loaded. A page in which one row has a component has room for all. */
    static long bytesInPages(StoreData data, ColumnSets columnSets) {
        long bytes = 0;
        for (TableData saved : data.toggled()) {
            BitSet holders = new BitSet();
            saved.forEachEntityIndex(holders::set);
            int rowSize = ToggledColumns.rowSize(columnSets.of(saved.types()[0]));
            for (TableData table : data.tables().subList(1, data.tables().size())) {
                bytes += pagesWithAny(table, holders) * Math.min(Page.ROWS, Table.capacityFor(table.size())) * rowSize;
            }
        }
        return bytes;
    }

    private static int pagesWithAny(TableData table, BitSet indices) {
        int pages = 0;
        for (int number = 0; number < table.chunks().size(); number++) {
            byte[] chunk = table.chunks().get(number);
            int row = table.rowsIn(number) - 1;
            while (row >= 0 && !indices.get(TableData.entityIndex(chunk, row))) row--;
            if (row >= 0) pages++;
        }
        return pages;
    }
}
