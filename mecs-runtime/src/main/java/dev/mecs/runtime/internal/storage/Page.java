package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.Presence;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.StagedAccessor;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Up to 512 rows of a table in one off-heap block, column after column. The first column holds each entity's slot in
 * the entity index. The capacity is a power of two from 8, which aligns every column.
 *
 * <p>A <i>location</i> is a page's id and a row in one int.
 */
public final class Page {
    public static final int ROWS = StagedAccessor.ROWS;
    public static final int SHIFT = RowSet.PAGE_SHIFT;
    static final int MIN_CAPACITY = 8;

    private static final ToggledColumns[] NONE_TOGGLED = {};

    private final Table table;
    private final @Nullable TableColumns[] allTableColumns;
    private final int id;
    private final int index;
    private long address;
    private int capacity;
    private ToggledColumns[] toggled = NONE_TOGGLED;

    Page(Table table, int id, int index, long address, int capacity) {
        this.table = table;
        this.allTableColumns = table.allTableColumnsByColumnSet();
        this.id = id;
        this.index = index;
        this.address = address;
        this.capacity = capacity;
        place();
    }

    /** Tells the column sets where they are in this page. */
    private void place() {
        for (TableColumns tableColumns : table.inlineColumns()) {
            tableColumns.columnSet().place(this, address + (long) tableColumns.offset() * capacity, capacity);
        }
    }

    public static int rowOf(int location) {
        return location & (ROWS - 1);
    }

    public Table table() {
        return table;
    }

    public int id() {
        return id;
    }

    /** The page's place in its table. */
    public int index() {
        return index;
    }

    public int size() {
        return table.rowsIn(index);
    }

    public int location(int row) {
        return id << SHIFT | row;
    }

    /** A row's number within the table. */
    public int tableRow(int row) {
        return index << SHIFT | row;
    }

    /** Where a column set lies in this page's table. Every table has a toggled one, whichever rows use it. */
    public @Nullable TableColumns tableColumns(int columnSet) {
        return allTableColumns[columnSet];
    }

    /** Whether the entity in a row has a component. */
    public boolean has(int type, int row) {
        TableColumns values = allTableColumns[type];
        return values != null && values.columnSet().isAt(location(row));
    }

    /** The toggled components that any of its rows has had. Callers do not change the array. */
    ToggledColumns[] toggled() {
        return toggled;
    }

    /** Gives it the columns of a toggled component. */
    void addToggled(ColumnSet[] columnSets, Presence presence, Arena arena) {
        ToggledColumns[] more = Arrays.copyOf(toggled, toggled.length + 1);
        more[toggled.length] = new ToggledColumns(this, columnSets, presence, arena);
        toggled = more;
    }

    public int entitySlot(int row) {
        return Memory.getInt(address, row * Integer.BYTES);
    }

    void entitySlot(int row, int entitySlot) {
        Memory.putInt(address, row * Integer.BYTES, entitySlot);
    }

    /** Where the block is. */
    public long address() {
        return address;
    }

    /** Where the first of these columns begins. */
    public long start(TableColumns tableColumns) {
        return tableColumns.columnSet().start(id);
    }

    /** Where a row's first element of a column is. The caller vouches that all three belong to this page. */
    public long address(TableColumns tableColumns, Column column, int row) {
        return start(tableColumns) + offset(capacity, row, column);
    }

    private static int offset(int capacity, int row, Column column) {
        return column.offset() * capacity + row * column.width();
    }

    public long get(TableColumns tableColumns, int row, Column column, int element) {
        return tableColumns.columnSet().get(location(row), column, element);
    }

    /** Marks a row as dirty in a column set that this page has. */
    public void markChanged(int columnSet, int row) {
        Objects.requireNonNull(allTableColumns[columnSet]).markChanged(tableRow(row));
    }

    /** Fills a row's cells from a frame, without marking the row as dirty. */
    public void initialise(TableColumns tableColumns, int row, FrameRef value) {
        tableColumns.columnSet().initialise(location(row), value.buffer().array(), value.recordStart());
    }

    /** Copies a row's value out, with one bit pattern for all NaNs. */
    public void export(TableColumns tableColumns, int row, FrameRef out) {
        tableColumns.columnSet().export(location(row), out.buffer().array(), out.recordStart());
    }

    public void zero(TableColumns tableColumns, int row) {
        for (Column column : tableColumns.columnSet().columns()) {
            Memory.fill(address(tableColumns, column, row), column.width(), (byte) 0);
        }
    }

    /** Copies one row's value to other columns of the same component. */
    public void copyRow(
            TableColumns tableColumns, int row, Page target, TableColumns targetTableColumns, int targetRow) {
        for (Column column : tableColumns.columnSet().columns()) {
            Memory.copy(
                    address(tableColumns, column, row),
                    target.address(targetTableColumns, column, targetRow),
                    column.width());
        }
    }

    /** Copies every row's value to other columns of the same component in this page. */
    public void copyRows(TableColumns from, TableColumns to) {
        Memory.copy(start(from), start(to), from.size() * capacity);
    }

    public boolean sameValue(TableColumns first, TableColumns second, int row) {
        for (Column column : first.columnSet().columns()) {
            Scalar scalar = column.scalar();
            for (int element = 0; element < column.count(); element++) {
                if (scalar.canonical(get(first, row, column, element))
                        != scalar.canonical(get(second, row, column, element))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The rows as a chunk of a {@link TableData}. */
    byte[] save() {
        int rowSize = Integer.BYTES;
        for (int type : table.types()) {
            rowSize += Objects.requireNonNull(allTableColumns[type]).size();
        }
        byte[] chunk = new byte[size() * rowSize];
        transfer(chunk, table.types(), true);
        return chunk;
    }

    /** Fills the rows from a chunk that has as many, with these of the table's components in this order. */
    void load(byte[] chunk, int[] types) {
        transfer(chunk, types, false);
    }

    private void transfer(byte[] chunk, int[] types, boolean save) {
        int rows = size();
        int at = copy(address, chunk, 0, rows * Integer.BYTES, save);
        for (int type : types) {
            TableColumns tableColumns = Objects.requireNonNull(allTableColumns[type]);
            if (rows == capacity) {
                at = copy(start(tableColumns), chunk, at, rows * tableColumns.size(), save);
            } else {
                for (Column column : tableColumns.columnSet().columns()) {
                    at = copy(address(tableColumns, column, 0), chunk, at, rows * column.width(), save);
                }
            }
        }
    }

    private static int copy(long address, byte[] chunk, int at, int bytes, boolean save) {
        Objects.checkFromIndexSize(at, bytes, chunk.length);
        if (save) {
            Memory.toArray(address, chunk, at, bytes);
        } else {
            Memory.fromArray(chunk, at, bytes, address);
        }
        return at + bytes;
    }

    public int capacity() {
        return capacity;
    }

    /** Moves the rows to a larger block. */
    void grow(Arena arena, int newCapacity) {
        long block = arena.allocate((long) table.rowSize() * newCapacity);
        Memory.copy(address, block, capacity * Integer.BYTES);
        for (TableColumns tableColumns : table.inlineColumns()) {
            long to = block + (long) tableColumns.offset() * newCapacity;
            tableColumns.columnSet().copyColumns(start(tableColumns), capacity, to, newCapacity);
        }
        capacity = newCapacity;
        arena.free(address);
        address = block;
        place();
        for (ToggledColumns columns : toggled) {
            columns.grow(arena);
        }
    }

    /** The bytes of a row in the toggled components that the page has room for. */
    int toggledRowSize() {
        int bytes = 0;
        for (ToggledColumns columns : toggled) {
            bytes += ToggledColumns.rowSize(table.columnSets().of(columns.type));
        }
        return bytes;
    }

    /** Takes every toggled component from every row. */
    void clearToggled(Arena arena) {
        for (ToggledColumns columns : toggled) {
            columns.free(arena);
        }
        toggled = NONE_TOGGLED;
    }

    void free(Arena arena) {
        clearToggled(arena);
        for (TableColumns tableColumns : table.inlineColumns()) {
            tableColumns.columnSet().displace(id);
        }
        arena.free(address);
    }
}
