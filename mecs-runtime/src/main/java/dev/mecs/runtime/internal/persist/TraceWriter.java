package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.Parts;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.Table;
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
    private final Parts<Trace> parts;
    private final Consumer<Trace> write = Trace::write;
    private ByteWriter out = new ByteWriter();

    TraceWriter(Store store, int tracedRows) {
        this.store = store;
        this.tracedRows = tracedRows;
        parts = new Parts<>(store, Trace::new);
    }

    void write(ByteWriter target) {
        if (out != target) {
            out = target;
        }
        parts.drain(write);
    }

    void restart() {
        parts.reset();
    }

    void close() {
        parts.close();
    }

    private final class Trace extends Parts.Part {
        private final int cellsPerRow;
        private long[] known = new long[0];
        private int knownSize = -1;
        private int lastCell;

        Trace(Table table, @Nullable Segment segment) {
            super(table, segment);
            cellsPerRow = segment == null
                    ? 1
                    : Arrays.stream(segment.layer().columns())
                            .mapToInt(Column::count)
                            .sum();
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
            out.varint(segment == null ? 0 : segment.layer().type() + 1L);
            lastCell = -1;
            if (segment == null) {
                writeHandles(rows);
            } else {
                writeValues(segment, rows);
            }
            // The reader must hear of each part once, even of a tag, and of each change of size.
            if (lastCell < 0 && (segment == null ? knownSize == table.size() : knownSize >= 0)) {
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

        private void writeValues(Segment values, int rows) {
            int cell = 0;
            for (int row = 0; row < rows; row++) {
                Page page = table.page(row >>> Page.SHIFT);
                for (Column column : values.layer().columns()) {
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
