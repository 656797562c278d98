package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.Term;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Moves one component parameter between pages and a stage. No old copy is kept for finding changes: until the columns
 * are stored, the page is one. Marks are an upper bound: every changed row is marked, and sometimes others.
 */
final class StagedTerm {
    private final Term term;
    private final StagedColumn[] columns;
    // In a full page, neighbouring columns of one scalar lie as they do in the stage, so one copy serves them all.
    private final StagedColumn[] runs;
    private final int[] runBytes;
    private @Nullable Segment segment;

    StagedTerm(Term term, int[] taken) {
        this.term = term;
        Column[] layout = term.layer().columns();
        columns = new StagedColumn[layout.length];
        StagedColumn[] firsts = new StagedColumn[layout.length];
        runBytes = new int[layout.length];
        int count = 0;
        for (int c = 0; c < layout.length; c++) {
            columns[c] = new StagedColumn(layout[c], taken);
            if (c == 0 || layout[c].scalar() != layout[c - 1].scalar()) {
                firsts[count++] = columns[c];
            }
            runBytes[count - 1] += Page.ROWS * layout[c].width();
        }
        runs = Arrays.copyOf(firsts, count);
    }

    void bind(Object[] arrays) {
        for (StagedColumn column : columns) {
            column.bind(arrays);
        }
    }

    /** Turns to a table, which may lack the component. */
    void enter(Table table) {
        segment = table.find(term.layer());
    }

    boolean isPresent() {
        return segment != null;
    }

    void load(Page page, int rows) {
        if (segment != null) {
            copy(page, segment, rows, false);
        }
    }

    private void copy(Page page, Segment values, int rows, boolean store) {
        StagedColumn[] pieces = rows == Page.ROWS ? runs : columns;
        for (int i = 0; i < pieces.length; i++) {
            long address = page.address(values, pieces[i].column, 0);
            int bytes = rows == Page.ROWS ? runBytes[i] : rows * pieces[i].column.width();
            if (store) {
                pieces[i].store(address, bytes);
            } else {
                pieces[i].load(address, bytes);
            }
        }
    }

    /**
     * Stores a page's rows. Exact marks cost many times the loop, so they are taken only if a sample finds few changes.
     *
     * @param spares for each scalar, where its array has room for one more column
     */
    void store(Page page, int rows, int[] spares, int turn) {
        Segment values = segment;
        if (values == null) {
            return;
        }
        if (sampleDiffers(page, values, rows, turn)) {
            copy(page, values, rows, true);
            values.changedRows().addPageQuietly(page.index());
        } else {
            for (StagedColumn column : columns) {
                storeDifferences(page, values, rows, column, spares);
            }
        }
    }

    private boolean sampleDiffers(Page page, Segment values, int rows, int turn) {
        for (StagedColumn staged : columns) {
            if (staged.sampleDiffers(page.address(values, staged.column, 0), rows * staged.column.count(), turn)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("EnumOrdinal")
    private static void storeDifferences(Page page, Segment values, int rows, StagedColumn staged, int[] spares) {
        Column column = staged.column;
        long address = page.address(values, column, 0);
        int count = rows * column.count();
        int spare = spares[column.scalar().ordinal()];
        staged.loadSpare(address, count, spare);
        for (int at = staged.nextDifference(spare, 0, count);
                at < count;
                at = staged.nextDifference(spare, at + 1, count)) {
            staged.storeAt(at, address + (long) at * column.size());
            values.changedRows().addQuietly(page.tableRow(at / column.count()));
        }
    }

    /** Loads scattered rows of a table, or stores them and marks exactly those that changed. */
    void transfer(Table table, int[] tableRows, int from, int rows, boolean store) {
        Segment values = segment;
        for (int row = 0; values != null && row < rows; row++) {
            int tableRow = tableRows[from + row];
            Page page = table.page(tableRow >>> Page.SHIFT);
            for (StagedColumn staged : columns) {
                Column column = staged.column;
                long cell = page.address(values, column, Page.rowOf(tableRow));
                for (int at = row * column.count(); at < (row + 1) * column.count(); at++, cell += column.size()) {
                    if (!store) {
                        staged.loadAt(at, cell);
                    } else if (staged.storeAt(at, cell)) {
                        values.changedRows().addQuietly(tableRow);
                    }
                }
            }
        }
    }
}
