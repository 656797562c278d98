package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ChangeCursors;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.PendingRows;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes which values of each table's first rows changed in a tick. With them the desync finder can show what a run
 * held without the code or the machine that made it.
 *
 * <p>Both sides remember every cell, starting from zero at each keyframe, and only cells that differ are written.
 */
final class TraceWriter {
    private final Store store;
    private final int tracedRows;
    private final ChangeCursor<TableTrace> cursor;
    private final Consumer<TableTrace> write = TableTrace::write;
    private ByteWriter out = new ByteWriter();

    TraceWriter(Store store, int tracedRows) {
        this.store = store;
        this.tracedRows = tracedRows;
        cursor = ChangeCursors.ofEverything(store, TableTrace::new);
    }

    void write(ByteWriter target) {
        if (out != target) {
            out = target;
        }
        store.publish();
        cursor.forEachChanged(write);
    }

    void restart() {
        cursor.reset();
    }

    void close() {
        cursor.close();
    }

    private final class TableTrace extends PendingRows {
        // The columns that it traces, or null if it traces which entity is in each row.
        private final @Nullable TableColumns columns;
        private final Table table;
        private final int cellsPerRow;
        private long[] known = new long[0];
        private int knownSize = -1;
        private int lastCell;

        TableTrace(Table table, @Nullable TableColumns columns) {
            super(table);
            this.table = table;
            this.columns = columns;
            cellsPerRow = columns == null
                    ? 1
                    : Arrays.stream(columns.columnSet().columns())
                            .mapToInt(Column::count)
                            .sum();
        }

        @Override
        protected void changed(RowSet rows) {
            // It compares all the traced rows, so it needs no list of them.
        }

        @Override
        protected void reset() {
            Arrays.fill(known, 0);
            knownSize = -1;
        }

        void write() {
            int rows = Math.min(table.size(), tracedRows);
            if (rows * cellsPerRow > known.length) {
                known = Arrays.copyOf(known, Math.min(tracedRows, rows + rows / 2) * cellsPerRow);
            }
            int start = out.size();
            out.varint(table.number());
            out.varint(columns == null ? 0 : columns.columnSet().type() + 1L);
            lastCell = -1;
            if (columns == null) {
                writeHandles(rows);
            } else {
                writeValues(columns, rows);
            }
            // An entry without changes is dropped, unless it is the first for these columns (even a tag's) or the
            // table's size has changed.
            if (lastCell < 0 && (columns == null ? knownSize == table.size() : knownSize >= 0)) {
                out.truncate(start);
            } else {
                out.varint(0);
            }
            knownSize = table.size();
        }

        private void writeHandles(int rows) {
            out.varint(table.size());
            out.varint(rows);
            for (int row = 0; row < rows; row++) {
                note(row, Long.BYTES, store.entityAt(table.page(row >>> Page.SHIFT), Page.rowOf(row)));
            }
        }

        private void writeValues(TableColumns values, int rows) {
            int cell = 0;
            for (int row = 0; row < rows; row++) {
                Page page = table.page(row >>> Page.SHIFT);
                for (Column column : values.columnSet().columns()) {
                    long address = page.address(values, column, Page.rowOf(row));
                    for (int element = 0; element < column.count(); element++, cell++, address += column.size()) {
                        long bits = Memory.get(address, column.size());
                        if (bits != known[cell]) {
                            note(cell, column.size(), column.scalar().canonical(bits));
                        }
                    }
                }
            }
        }

        private void note(int cell, int size, long bits) {
            if (known[cell] != bits) {
                known[cell] = bits;
                out.varint(cell - lastCell);
                out.fixed(size, bits);
                lastCell = cell;
            }
        }
    }
}
