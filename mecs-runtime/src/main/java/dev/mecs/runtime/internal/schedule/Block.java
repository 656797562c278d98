package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.RowSet;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.Term;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of one table that a per-entity system is running for: a whole page, or single rows from many. */
final class Block {
    private static final int GATHERED = -1;

    private final Store store;
    private final StagedTerm[] byPosition;
    private final StagedTerm[] own;
    private final StagedTerm[] written;
    private final StagedTerm[] singletons;
    // For each scalar, where the columns end in its array, and where the room for a spare one after them ends.
    private final int[] spares = new int[Scalar.values().length];
    private final int[] lengths;
    private Object[] arrays = {};
    private @Nullable Stage stage;
    private @Nullable RowSet pending;
    private Table table;
    private int pageIndex;
    private int firstGathered;
    private int rows;
    private int rowsSinceOpen;

    @SuppressWarnings("EnumOrdinal")
    Block(Store store, List<Term> terms, int parameters) {
        this.store = store;
        table = store.pageOf(Store.SINGLETONS).table();
        byPosition = new StagedTerm[parameters];
        List<StagedTerm> ofEntity = new ArrayList<>();
        List<StagedTerm> writers = new ArrayList<>();
        List<StagedTerm> shared = new ArrayList<>();
        for (Term term : terms) {
            StagedTerm staged = new StagedTerm(term, spares);
            staged.enter(table);
            byPosition[term.position()] = staged;
            (term.access().own() ? ofEntity : shared).add(staged);
            if (term.access().writes()) {
                writers.add(staged);
            }
        }
        own = ofEntity.toArray(new StagedTerm[0]);
        written = writers.toArray(new StagedTerm[0]);
        singletons = shared.toArray(new StagedTerm[0]);
        lengths = spares.clone();
        for (Term term : terms) {
            for (Column column : term.layer().columns()) {
                int kind = column.scalar().ordinal();
                lengths[kind] = Math.max(lengths[kind], spares[kind] + Page.ROWS * column.count());
            }
        }
    }

    /** Takes this thread's arrays, until {@link #close}. */
    void open() {
        rowsSinceOpen = 0;
        Stage acquired = Stage.acquire();
        if (stage != acquired) {
            stage = acquired;
        }
        Object[] current = acquired.arrays(lengths);
        if (arrays != current) {
            arrays = current;
            for (StagedTerm staged : own) staged.bind(current);
            for (StagedTerm staged : singletons) staged.bind(current);
        }
        for (StagedTerm singleton : singletons) {
            singleton.load(store.pageOf(Store.SINGLETONS), 1);
        }
    }

    void close() {
        stage().release();
    }

    private Stage stage() {
        return Objects.requireNonNull(stage);
    }

    /** Says which table the next rows are in, and where to note those that must run again, if anywhere. */
    void enter(Table nextTable, @Nullable RowSet nextPending) {
        if (table != nextTable || pending != nextPending) {
            table = nextTable;
            pending = nextPending;
            for (StagedTerm staged : own) {
                staged.enter(nextTable);
            }
        }
    }

    void selectPage(int index) {
        pageIndex = index;
        rows = table.rowsIn(index);
    }

    /** Room for the table rows to select from. */
    int[] gathered() {
        return stage().rows;
    }

    void selectGathered(int from, int count) {
        pageIndex = GATHERED;
        firstGathered = from;
        rows = count;
    }

    void load() {
        rowsSinceOpen += rows;
        for (StagedTerm staged : own) {
            if (pageIndex == GATHERED) {
                staged.transfer(table, gathered(), firstGathered, rows, false);
            } else {
                staged.load(table.page(pageIndex), rows);
            }
        }
    }

    void store(long tick) {
        for (StagedTerm staged : written) {
            if (pageIndex == GATHERED) {
                staged.transfer(table, gathered(), firstGathered, rows, true);
            } else {
                staged.store(table.page(pageIndex), rows, spares, (int) tick);
            }
        }
    }

    void keepPending(int row) {
        if (pending != null) {
            pending.addQuietly(tableRow(row));
        }
    }

    int rows() {
        return rows;
    }

    int rowsSinceOpen() {
        return rowsSinceOpen;
    }

    Object[] arrays() {
        return arrays;
    }

    boolean has(int position) {
        return byPosition[position].isPresent();
    }

    long entityAt(int row) {
        int tableRow = tableRow(row);
        return store.entities().handle(table.page(tableRow >>> Page.SHIFT).entitySlot(Page.rowOf(tableRow)));
    }

    long[] entities() {
        long[] handles = stage().entities;
        for (int row = 0; row < rows; row++) {
            handles[row] = entityAt(row);
        }
        return handles;
    }

    private int tableRow(int row) {
        return pageIndex == GATHERED ? gathered()[firstGathered + row] : pageIndex << Page.SHIFT | row;
    }
}
