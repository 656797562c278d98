package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.spi.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes which values of each table's first rows changed in a tick. With them the desync finder can show what a run
 * held without the code or the machine that made it.
 *
 * <p>Both sides remember every cell, starting from zero at each keyframe, and only cells that differ are written.
 */
final class TraceWriter {
    private final Store store;
    private final ComponentTimers timers;
    private final int tracedRows;
    private final ChangeCursor<TableTrace> cursor;
    private final Consumer<TableTrace> write = TableTrace::write;
    // The entries that have been reset since the last tick, and whose cells the reader still has.
    private final List<TableTrace> stale = new ArrayList<>();
    private ByteWriter out = new ByteWriter();

    TraceWriter(Store store, ComponentTimers timers, int tracedRows) {
        this.timers = timers;
        this.store = store;
        this.tracedRows = tracedRows;
        cursor = ChangeCursors.ofEverything(store, (table, columns) -> new TableTrace(table, columns, false));
    }

    void write(ByteWriter target) {
        if (out != target) {
            out = target;
        }
        store.publish();
        // These belong to dropped tables. A later table may get the same number, and its cells must start from zero.
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).writeZeros();
        }
        stale.clear();
        cursor.forEachChanged(write);
    }

    /** Starts again from zero, as the reader does at a keyframe. */
    void restart() {
        cursor.reset();
        stale.forEach(TableTrace::forget);
        stale.clear();
    }

    void close() {
        cursor.close();
    }

    /** The size of each of a row's cells. A toggled component's first cell says whether the row has it. */
    static int[] cellSizes(List<Column> columns, boolean toggled) {
        return IntStream.concat(
                        toggled ? IntStream.of(Byte.BYTES) : IntStream.empty(),
                        columns.stream()
                                .flatMapToInt(column ->
                                        IntStream.range(0, column.count()).map(element -> column.size())))
                .toArray();
    }

    private final class TableTrace extends PendingRows {
        // The columns that it traces, or null if it traces which entity is in each row.
        private final @Nullable TableColumns columns;
        // Whether it traces the deadlines of those columns' component, and not its values.
        private final boolean ofTimers;
        private final Table table;
        private final int[] cellSizes;
        private @Nullable TableTrace timerTrace;
        private long[] known = new long[0];
        private int knownSize = -1;
        private int lastCell;

        TableTrace(Table table, @Nullable TableColumns columns, boolean ofTimers) {
            super(table);
            this.ofTimers = ofTimers;
            this.table = table;
            this.columns = columns;
            cellSizes = columns == null || ofTimers
                    ? new int[] {Long.BYTES}
                    : cellSizes(
                            List.of(columns.columnSet().columns()),
                            columns.columnSet().isToggled());
        }

        @Override
        protected void changed(RowSet rows) {
            // It compares all the traced rows, so it needs no list of them.
        }

        @Override
        protected void reset() {
            if (knownSize >= 0) stale.add(this);
            if (timerTrace != null) timerTrace.reset();
        }

        void forget() {
            Arrays.fill(known, 0);
            knownSize = -1;
        }

        void write() {
            int rows = Math.min(table.size(), tracedRows);
            if (rows * cellSizes.length > known.length) {
                known = Arrays.copyOf(known, Math.min(tracedRows, rows + rows / 2) * cellSizes.length);
            }
            int start = out.size();
            beginPart(table.size(), rows);
            if (columns == null) {
                writeHandles(rows);
            } else if (ofTimers) {
                writeDeadlines(columns.columnSet().type(), rows);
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
            if (columns != null
                    && !ofTimers
                    && timers.isTimed(columns.columnSet().type())) {
                if (timerTrace == null) timerTrace = new TableTrace(table, columns, true);
                timerTrace.write();
            }
        }

        void writeZeros() {
            beginPart(0, 0);
            for (int cell = 0; cell < known.length; cell++) {
                note(cell, cellSizes[cell % cellSizes.length], 0);
            }
            out.varint(0);
        }

        private void beginPart(int size, int rows) {
            out.varint(table.number());
            out.varint(
                    columns == null
                            ? 0
                            : columns.columnSet().type()
                                    + 1L
                                    + (ofTimers ? store.typeRegistry().size() : 0));
            if (columns == null) {
                out.varint(size);
                out.varint(rows);
            }
            lastCell = -1;
        }

        private void writeHandles(int rows) {
            for (int row = 0; row < rows; row++) {
                note(row, Long.BYTES, store.entityAt(table.page(row >>> Page.SHIFT), Page.rowOf(row)));
            }
        }

        private void writeDeadlines(int type, int rows) {
            for (int row = 0; row < rows; row++) {
                note(
                        row,
                        Long.BYTES,
                        timers.deadline(table.page(row >>> Page.SHIFT).entitySlot(Page.rowOf(row)), type));
            }
        }

        private void writeValues(TableColumns values, int rows) {
            for (int row = 0; row < rows; row++) {
                Page page = table.page(row >>> Page.SHIFT);
                int cell = row * cellSizes.length;
                if (values.columnSet().isToggled()) {
                    boolean present = values.columnSet().isAt(table.location(row));
                    note(cell++, Byte.BYTES, present ? 1 : 0);
                    if (!present) continue;
                }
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
