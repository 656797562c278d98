package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.MethodDescriptor;
import java.util.Arrays;

/**
 * Moves one component parameter between pages and a stage. No old copy is kept for finding changes: until the columns
 * are stored, the page is one. Marks are an upper bound: every changed row is marked, and sometimes others.
 */
final class StagedTerm {
    private final Term term;
    private final ColumnSet columnSet;
    private final StagedColumn[] columns;
    private ColumnUse use = ColumnUse.ALL;
    private StagedColumn[] loaded;
    private StagedColumn[] stored;

    StagedTerm(Term term, int[] taken) {
        this.term = term;
        columnSet = term.columnSet();
        Column[] layout = columnSet.columns();
        columns = new StagedColumn[layout.length];
        for (int number = 0; number < layout.length; number++) {
            columns[number] = new StagedColumn(layout[number], taken);
        }
        loaded = columns;
        stored = columns;
    }

    void bind(Object[] arrays) {
        for (StagedColumn column : columns) {
            column.bind(arrays);
        }
    }

    boolean isIn(Table table) {
        return table.find(columnSet) != null;
    }

    boolean isSingleton() {
        return !term.access().own();
    }

    ColumnUse use() {
        return use;
    }

    /** Leaves out the columns that the method seems not to use. Call it between blocks. */
    void narrow(MethodDescriptor method) {
        if (columns.length > 1) {
            use = ColumnUse.guess(method, term);
            loaded = pick(use.readable());
            stored = pick(use.writable());
        }
    }

    /** Undoes {@link #narrow} within a block. */
    void widen(Store store, RowSelection selection) {
        if (loaded.length < columns.length) {
            load(pick(~use.readable()), store, selection);
        }
        use = ColumnUse.ALL;
        loaded = columns;
        stored = columns;
    }

    private StagedColumn[] pick(int bits) {
        StagedColumn[] picked = new StagedColumn[columns.length];
        int count = 0;
        for (int number = 0; number < columns.length; number++) {
            if ((bits & (1 << number)) != 0) {
                picked[count++] = columns[number];
            }
        }
        return Arrays.copyOf(picked, count);
    }

    void loadSingleton(Page page) {
        TableColumns values = page.table().tableColumns(columnSet);
        for (StagedColumn staged : columns) {
            staged.load(page.address(values, staged.column, 0), 0, 1);
        }
    }

    void load(Store store, RowSelection selection) {
        load(loaded, store, selection);
    }

    private void load(StagedColumn[] wanted, Store store, RowSelection selection) {
        for (int entry = 0; entry < selection.pages(); entry++) {
            Page page = selection.page(store, entry);
            TableColumns values = page.tableColumns(columnSet.id());
            if (values == null) {
                return;
            }
            int first = selection.start(entry);
            int rows = selection.start(entry + 1) - first;
            long start = page.start(values);
            int capacity = page.capacity();
            if (selection.isGathered()) {
                for (StagedColumn staged : wanted) {
                    staged.gather(selection, staged.address(start - page.address(), capacity));
                }
            } else {
                for (StagedColumn staged : wanted) {
                    staged.load(staged.address(start, capacity), first, rows);
                }
            }
        }
    }

    /**
     * Stores the selection's rows, and marks those that changed.
     *
     * @param spares for each scalar, where its array has room for one more column
     */
    void store(Store store, RowSelection selection, int[] spares, int turn) {
        for (int entry = 0; entry < selection.pages(); entry++) {
            Page page = selection.page(store, entry);
            TableColumns values = page.tableColumns(columnSet.id());
            if (values == null) {
                return;
            }
            int first = selection.start(entry);
            int rows = selection.start(entry + 1) - first;
            long start = page.start(values);
            int capacity = page.capacity();
            if (selection.isGathered()) {
                for (StagedColumn staged : stored) {
                    staged.scatter(selection, staged.address(start - page.address(), capacity), selection.changed);
                }
                selection.markChanged(values.changedRows());
            } else if (manySeemChanged(start, capacity, first, rows, turn)
                    || !storeFew(page, values, first, rows, spares)) {
                for (StagedColumn staged : stored) {
                    staged.store(staged.address(start, capacity), first, rows);
                }
                values.changedRows().addPageQuietly(page.index());
            }
        }
    }

    /** Exact marks cost many times the loop, so they are taken only if a sample finds few changes. */
    private boolean manySeemChanged(long start, int capacity, int first, int rows, int turn) {
        for (StagedColumn staged : stored) {
            if (staged.sampleDiffers(staged.address(start, capacity), first, rows, turn)) {
                return true;
            }
        }
        return false;
    }

    /** Stores and marks just what changed, unless that turns out to be too much for a reader to gather. */
    @SuppressWarnings("EnumOrdinal")
    private boolean storeFew(Page page, TableColumns values, int first, int rows, int[] spares) {
        for (StagedColumn staged : stored) {
            Column column = staged.column;
            long address = page.address(values, column, 0);
            int from = first * column.count();
            int end = from + rows * column.count();
            int spare = spares[column.scalar().ordinal()];
            staged.loadSpare(address, first, rows, spare);
            int found = 0;
            for (int at = staged.nextDifference(spare, from, end);
                    at < end;
                    at = staged.nextDifference(spare, at + 1, end)) {
                if (!RowSet.isSparse(++found, end - from)) {
                    return false;
                }
                staged.storeAt(at, address + (long) (at - from) * column.size());
                values.changedRows().addQuietly(page.tableRow((at - from) / column.count()));
            }
        }
        return true;
    }
}
