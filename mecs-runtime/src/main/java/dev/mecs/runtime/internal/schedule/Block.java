package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.RowSet;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of one table that a per-entity system is running for: a whole page, or single rows from many. */
final class Block {
    private static final int GATHERED = -1;

    private final Store store;
    private final StagedTerm[] byPosition;
    private final List<StagedTerm> own = new ArrayList<>();
    private final List<StagedTerm> singletons = new ArrayList<>();
    private @Nullable Stage stage;
    private @Nullable RowSet pending;
    private Table table;
    private int pageIndex;
    private int firstGathered;
    private int rows;

    Block(Store store, List<Term> terms, int parameters) {
        this.store = store;
        table = store.pageOf(Store.SINGLETONS).table();
        byPosition = new StagedTerm[parameters];
        for (Term term : terms) {
            byPosition[term.position()] = new StagedTerm(term);
            (term.access().own() ? own : singletons).add(byPosition[term.position()]);
        }
    }

    /** Takes this thread's buffers, until {@link #close}. */
    void open() {
        Stage acquired = Stage.acquire();
        if (stage != acquired) {
            stage = acquired;
        }
        for (int i = 0; i < own.size(); i++) {
            own.get(i).bind(acquired);
        }
        Page page = store.pageOf(Store.SINGLETONS);
        for (int i = 0; i < singletons.size(); i++) {
            StagedTerm singleton = singletons.get(i);
            singleton.bind(acquired);
            singleton.load(page, page.table().segment(singleton.term().layer()), 1);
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
        }
    }

    void selectPage(int index) {
        pageIndex = index;
        rows = table.page(index).size();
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
        for (int i = 0; i < own.size(); i++) {
            StagedTerm staged = own.get(i);
            Segment segment = table.find(staged.term().layer());
            if (segment != null && pageIndex == GATHERED) {
                staged.transfer(table, segment, gathered(), firstGathered, rows, false);
            } else if (segment != null) {
                staged.load(table.page(pageIndex), segment, rows);
            }
        }
    }

    void store(long tick) {
        for (int i = 0; i < own.size(); i++) {
            StagedTerm staged = own.get(i);
            Segment segment =
                    staged.term().access().writes() ? table.find(staged.term().layer()) : null;
            if (segment != null && pageIndex == GATHERED) {
                staged.transfer(table, segment, gathered(), firstGathered, rows, true);
            } else if (segment != null) {
                staged.store(table.page(pageIndex), segment, rows, stage(), (int) tick);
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

    Object[] columns(int position) {
        return byPosition[position].arrays();
    }

    boolean has(int position) {
        return table.find(byPosition[position].term().layer()) != null;
    }

    long entityAt(int row) {
        int tableRow = tableRow(row);
        return store.entities().handle(table.page(tableRow >>> Page.SHIFT).entityIndex(Page.rowOf(tableRow)));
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
