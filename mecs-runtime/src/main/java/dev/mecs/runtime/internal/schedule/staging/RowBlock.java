package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.PendingRows;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies up to 512 rows of a per-entity system's components into heap arrays before its loop, and what it wrote back
 * afterwards. This is called staging. The JIT vectorises loops over arrays, but not over raw addresses.
 */
public final class RowBlock {
    /** Only a block this large is worth reading the method's class file for, so a small game starts without. */
    private static final int WORTH_NARROWING = Page.ROWS / 2;

    private final MethodDescriptor method;
    private final String name;
    private final Store store;
    private final StagedTerm[] byPosition;
    private final StagedTerm[] own;
    private final StagedTerm[] written;
    private final StagedTerm[] optional;
    private final StagedTerm[] singletons;
    // For each scalar, where the columns end in its array, and where the room for a spare one after them ends.
    private final int[] spares = new int[Scalar.values().length];
    private final int[] lengths;
    private final long[] kept = new long[Page.ROWS / Long.SIZE];
    private boolean anyKept;
    private Object[] arrays = {};
    private @Nullable StagingBuffers buffers;
    private List<PendingRows> tableEntries = List.of();
    private int rowsSinceOpen;
    private boolean mayNarrow = true;

    @SuppressWarnings("EnumOrdinal")
    public RowBlock(Store store, MethodDescriptor method, String name, List<Term> terms) {
        this.store = store;
        this.method = method;
        this.name = name;
        byPosition = new StagedTerm[method.parameters().size()];
        List<StagedTerm> ofEntity = new ArrayList<>();
        List<StagedTerm> writers = new ArrayList<>();
        List<StagedTerm> maybes = new ArrayList<>();
        List<StagedTerm> shared = new ArrayList<>();
        for (Term term : terms) {
            StagedTerm staged = new StagedTerm(term, spares);
            byPosition[term.position()] = staged;
            (term.access().own() ? ofEntity : shared).add(staged);
            if (term.access().writes()) {
                writers.add(staged);
            }
            if (term.access().own() && term.access().maybe()) {
                maybes.add(staged);
            }
        }
        own = ofEntity.toArray(new StagedTerm[0]);
        written = writers.toArray(new StagedTerm[0]);
        optional = maybes.toArray(new StagedTerm[0]);
        singletons = shared.toArray(new StagedTerm[0]);
        lengths = spares.clone();
        for (Term term : terms) {
            for (Column column : term.columnSet().columns()) {
                int kind = column.scalar().ordinal();
                lengths[kind] = Math.max(lengths[kind], spares[kind] + Page.ROWS * column.count());
            }
        }
    }

    /** Takes this thread's arrays, until {@link #close}, and gives the selection to fill before each load. */
    public RowSelection open() {
        rowsSinceOpen = 0;
        StagingBuffers acquired = StagingBuffers.acquire();
        if (buffers != acquired) {
            buffers = acquired;
        }
        Object[] current = acquired.arrays(lengths);
        if (arrays != current) {
            arrays = current;
            for (StagedTerm staged : own) staged.bind(current);
            for (StagedTerm staged : singletons) staged.bind(current);
        }
        for (StagedTerm singleton : singletons) {
            singleton.loadSingleton(store.pageOf(Store.SINGLETONS));
        }
        return acquired.selection;
    }

    public void close() {
        buffers().release();
    }

    private StagingBuffers buffers() {
        return Objects.requireNonNull(buffers);
    }

    /** Gives the list in which the selection's entry numbers find each table's pending rows. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, and it never changes.
    public void notePendingIn(List<PendingRows> entries) {
        if (tableEntries != entries) {
            tableEntries = entries;
        }
    }

    /** Whether rows of both tables may share a block, in which each {@code @Maybe} is present for all or none. */
    public boolean canShare(Table first, Table second) {
        for (StagedTerm staged : optional) {
            if (staged.isIn(first) != staged.isIn(second)) {
                return false;
            }
        }
        return true;
    }

    public void load() {
        RowSelection selection = buffers().selection;
        rowsSinceOpen += selection.rows();
        if (anyKept) {
            anyKept = false;
            Arrays.fill(kept, 0);
        }
        if (mayNarrow && selection.rows() >= WORTH_NARROWING) {
            mayNarrow = false;
            for (StagedTerm staged : own) staged.narrow(method);
        }
        for (StagedTerm staged : own) {
            staged.load(store, selection);
        }
    }

    /** Loads the columns that the method was not expected to use, now and from now on. */
    public void widen() {
        if (!buffers().isHeldByThisThread()) {
            throw Values.kept(name);
        }
        for (StagedTerm staged : own) {
            staged.widen(store, buffers().selection);
        }
    }

    public void store(long tick) {
        for (StagedTerm staged : written) {
            staged.store(store, buffers().selection, spares, (int) tick);
        }
        if (anyKept) {
            storePending(buffers().selection);
        }
    }

    /** Notes that a row must run again. That reaches its table when the block is stored. */
    public void keepPending(int row) {
        kept[row >>> 6] |= 1L << row;
        anyKept = true;
    }

    private void storePending(RowSelection selection) {
        int count = 0;
        for (long word : kept) {
            count += Long.bitCount(word);
        }
        for (int entry = 0;
                entry < selection.pages() && selection.tableEntry(entry) != RowSelection.NOT_PENDING;
                entry++) {
            RowSet pending = tableEntries.get(selection.tableEntry(entry)).pending();
            Page page = selection.page(store, entry);
            if (count == selection.rows() && !selection.isGathered()) {
                pending.addPageUnsummarised(page.index());
                continue;
            }
            int end = selection.start(entry + 1);
            for (int row = nextKept(selection.start(entry)); row < end; row = nextKept(row + 1)) {
                pending.addUnsummarised(selection.tableRow(entry, row));
            }
        }
    }

    private int nextKept(int from) {
        for (int i = from >>> 6; i < kept.length; i++) {
            long left = i == from >>> 6 ? kept[i] & -1L << from : kept[i];
            if (left != 0) {
                return i * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return Page.ROWS;
    }

    public int rows() {
        return buffers().selection.rows();
    }

    public int rowsSinceOpen() {
        return rowsSinceOpen;
    }

    public Object[] arrays() {
        return arrays;
    }

    /** A bit for each of a parameter's columns that the arrays hold. */
    public int readable(int position) {
        return byPosition[position].readable;
    }

    /** A bit for each of those that will be stored. */
    public int writable(int position) {
        return byPosition[position].writable;
    }

    public boolean has(int position) {
        StagedTerm staged = byPosition[position];
        return staged.isSingleton()
                || staged.isIn(buffers().selection.page(store, 0).table());
    }

    public long entityAt(int row) {
        return store.entities().handle(buffers().selection.entitySlot(row));
    }

    /** An array that has the handles of these rows in their places. */
    public long[] entities(int fromRow, int toRow) {
        RowSelection selection = buffers().selection;
        long[] handles = buffers().entities;
        for (int entry = 0; entry < selection.pages() && selection.start(entry) < toRow; entry++) {
            Page page = selection.page(store, entry);
            int first = selection.start(entry);
            int end = Math.min(toRow, selection.start(entry + 1));
            for (int row = Math.max(fromRow, first); row < end; row++) {
                int slot = selection.isGathered() ? selection.entitySlot(row) : page.entitySlot(row - first);
                handles[row] = store.entities().handle(slot);
            }
        }
        return handles;
    }
}
