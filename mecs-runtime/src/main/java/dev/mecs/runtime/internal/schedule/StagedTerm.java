package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.Term;
import dev.mecs.runtime.spi.Column;

/**
 * Moves one component parameter between pages and column buffers. No old copy is kept for finding changes: until the
 * buffers are stored, the page is one. Marks are an upper bound: every changed row is marked, and sometimes others.
 */
final class StagedTerm {
    private final Term term;
    private final Column[] columns;
    private final ColumnBuffer[] buffers;
    private final Object[] arrays;

    StagedTerm(Term term) {
        this.term = term;
        columns = term.layer().columns();
        buffers = new ColumnBuffer[columns.length];
        arrays = new Object[columns.length];
    }

    Term term() {
        return term;
    }

    Object[] arrays() {
        return arrays;
    }

    void bind(Stage stage) {
        for (int c = 0; c < columns.length; c++) {
            ColumnBuffer buffer = stage.take(columns[c]);
            if (buffers[c] != buffer) {
                buffers[c] = buffer;
                arrays[c] = buffer.array();
            }
        }
    }

    void load(Page page, Segment segment, int rows) {
        for (int c = 0; c < columns.length; c++) {
            buffers[c].load(page.address(segment, columns[c], 0), rows * columns[c].count());
        }
    }

    /**
     * Stores a page's rows. Exact marks cost many times the loop, so they are taken only if a sample finds few changes.
     */
    void store(Page page, Segment segment, int rows, Stage stage, int turn) {
        if (sampleDiffers(page, segment, rows, turn)) {
            for (int c = 0; c < columns.length; c++) {
                buffers[c].store(page.address(segment, columns[c], 0), rows * columns[c].count());
            }
            segment.changedRows().addPageQuietly(page.index());
        } else {
            for (int c = 0; c < columns.length; c++) {
                storeDifferences(page, segment, rows, c, stage.spare(columns[c]));
            }
        }
    }

    private boolean sampleDiffers(Page page, Segment segment, int rows, int turn) {
        for (int c = 0; c < columns.length; c++) {
            if (buffers[c].sampleDiffers(page.address(segment, columns[c], 0), rows * columns[c].count(), turn)) {
                return true;
            }
        }
        return false;
    }

    private void storeDifferences(Page page, Segment segment, int rows, int c, ColumnBuffer stored) {
        Column column = columns[c];
        long address = page.address(segment, column, 0);
        int count = rows * column.count();
        stored.load(address, count);
        for (int at = buffers[c].nextDifference(stored, 0, count);
                at < count;
                at = buffers[c].nextDifference(stored, at + 1, count)) {
            buffers[c].storeAt(at, address + (long) at * column.size());
            segment.changedRows().addQuietly(page.tableRow(at / column.count()));
        }
    }

    /** Loads scattered rows of a table, or stores them and marks exactly those that changed. */
    void transfer(Table table, Segment segment, int[] tableRows, int from, int rows, boolean store) {
        for (int row = 0; row < rows; row++) {
            int tableRow = tableRows[from + row];
            Page page = table.page(tableRow >>> Page.SHIFT);
            for (int c = 0; c < columns.length; c++) {
                Column column = columns[c];
                long cell = page.address(segment, column, Page.rowOf(tableRow));
                for (int at = row * column.count(); at < (row + 1) * column.count(); at++, cell += column.size()) {
                    if (!store) {
                        buffers[c].loadAt(at, cell);
                    } else if (buffers[c].storeAt(at, cell)) {
                        segment.changedRows().addQuietly(tableRow);
                    }
                }
            }
        }
    }
}
