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
import java.util.List;

/**
 * Stages one component parameter: loads its columns from the pages, stores them again, and marks the rows that changed.
 *
 * <p>Until the columns are stored, the page itself is the old copy to compare with. Every changed row is marked as
 * dirty, and sometimes others are too.
 */
final class StagedTerm {
    private static final int ALL_COLUMNS = -1;

    private final Term term;
    private final ColumnSet columnSet;
    private final StagedColumn[] columns;

    // The columns that are loaded, and those of them that are stored again. Column n has the bit 1 << n, which it
    // shares
    // with every 32nd. An accessor that needs another column asks for all.
    int readable = ALL_COLUMNS;
    int writable = ALL_COLUMNS;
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

    /** Leaves out the columns that the method's own code seems not to use. Call it between blocks. */
    void narrow(MethodDescriptor method) {
        String name = method.name().substring(method.name().lastIndexOf('.') + 1);
        List<AccessorCalls.Invoked> calls =
                columns.length > 1 ? AccessorCalls.on(method.owner(), name, term.position()) : null;
        if (calls == null) {
            return;
        }
        readable = 0;
        writable = 0;
        for (AccessorCalls.Invoked call : calls) {
            int reached = reachedBy(call.name(), columnSet.columns());
            readable |= reached;
            if (call.descriptor().endsWith(")V") || call.descriptor().endsWith("Writer;")) {
                writable |= reached;
            }
        }
        loaded = pick(readable);
        stored = pick(writable);
    }

    /** The columns of the field that an accessor's method is named after. Any other method reaches them all. */
    private static int reachedBy(String method, Column[] columns) {
        int reached = 0;
        for (int number = 0; number < columns.length; number++) {
            String path = columns[number].name();
            int end = 0;
            while (end < path.length() && path.charAt(end) != '.' && path.charAt(end) != '[') {
                end++;
            }
            String field = path.substring(0, end);
            if (method.equals(field) || method.equals(field.concat("Length"))) {
                reached |= 1 << number;
            }
        }
        return reached == 0 ? ALL_COLUMNS : reached;
    }

    /** Undoes {@link #narrow} within a block. */
    void widen(Store store, RowSelection selection) {
        if (loaded.length < columns.length) {
            load(pick(~readable), store, selection);
        }
        readable = ALL_COLUMNS;
        writable = ALL_COLUMNS;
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
    void store(Store store, RowSelection selection, int[] spares, int tickNumber) {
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
                selection.markChanged(values);
            } else if (manySeemChanged(start, capacity, first, rows, tickNumber)
                    || !storeFew(page, values, first, rows, spares)) {
                for (StagedColumn staged : stored) {
                    staged.store(staged.address(start, capacity), first, rows);
                }
                values.addPageUnsummarised(page.index());
            }
        }
    }

    /** Exact marks cost many times the loop, so they are taken only if a sample finds few changes. */
    private boolean manySeemChanged(long start, int capacity, int first, int rows, int tickNumber) {
        for (StagedColumn staged : stored) {
            if (staged.sampleDiffers(staged.address(start, capacity), first, rows, tickNumber)) {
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
                values.addUnsummarised(page.tableRow((at - from) / column.count()));
            }
        }
        return true;
    }
}
