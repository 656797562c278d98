package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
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
 * afterwards. This is called staging. The JIT vectorises loops over arrays and not over raw addresses, and an array
 * access is so little code that even a large method has all of its accessors inlined.
 */
public final class RowBlock {
    /** Only a block this large is worth reading the method's class file for, so a small game starts without. */
    private static final int WORTH_NARROWING = Page.ROWS / 2;

    /** Multiplying eight bytes of 0 or 1 by this puts a bit for each into the highest byte. */
    private static final long BYTES_TO_BITS = 0x0102040810204080L;

    private final MethodDescriptor method;
    private final String name;
    private final Store store;
    private final Object[] arguments;
    private final StagedTerm[] byPosition;
    private final StagedTerm[] all;
    private final StagedTerm[] own;
    private final StagedTerm[] written;
    private final StagedTerm[] singletons;

    // The @Maybe parameters: those that a whole table has or lacks, and the toggled ones.
    private final StagedTerm[] optionalByTable;
    private final StagedTerm[] optionalByRow;

    // For each scalar, the room that comparing one column with its old values takes.
    private final int[] spareLengths = new int[Scalar.values().length];

    private final AwakeRows awake;
    private boolean keptAny;
    private Object[] spares = {};
    private @Nullable StagingBuffers buffers;
    private List<PendingRows> tableEntries = List.of();
    private boolean mayNarrow = true;

    /** Puts each term's accessor in its place among the {@code arguments}. */
    @SuppressWarnings("EnumOrdinal")
    public RowBlock(
            Store store, MethodDescriptor method, String name, List<Term> terms, Object[] arguments, AwakeRows awake) {
        this.awake = awake;
        this.store = store;
        this.method = method;
        this.name = name;
        this.arguments = arguments;
        byPosition = new StagedTerm[arguments.length];
        List<StagedTerm> ofEntity = new ArrayList<>();
        List<StagedTerm> writers = new ArrayList<>();
        List<StagedTerm> shared = new ArrayList<>();
        List<StagedTerm> byTable = new ArrayList<>();
        List<StagedTerm> byRow = new ArrayList<>();
        all = new StagedTerm[terms.size()];
        for (int i = 0; i < all.length; i++) {
            Term term = terms.get(i);
            all[i] = new StagedTerm(term, this);
            byPosition[term.position()] = all[i];
            arguments[term.position()] = all[i].accessor();
            (term.access().own() ? ofEntity : shared).add(all[i]);
            if (term.access().own() && term.access().maybe()) {
                (term.columnSet().isToggled() ? byRow : byTable).add(all[i]);
            }
            if (term.access().writes()) {
                writers.add(all[i]);
                for (Column column : term.columnSet().columns()) {
                    int kind = column.scalar().ordinal();
                    spareLengths[kind] = Math.max(spareLengths[kind], Page.ROWS * column.count());
                }
            }
        }
        own = ofEntity.toArray(new StagedTerm[0]);
        written = writers.toArray(new StagedTerm[0]);
        singletons = shared.toArray(new StagedTerm[0]);
        optionalByTable = byTable.toArray(new StagedTerm[0]);
        optionalByRow = byRow.toArray(new StagedTerm[0]);
    }

    /** Takes this thread's arrays, until {@link #close}, and gives the selection to fill before each load. */
    public RowSelection open() {
        StagingBuffers acquired = StagingBuffers.acquire(buffers);
        if (buffers != acquired) {
            buffers = acquired;
            bind(acquired);
        }
        for (StagedTerm staged : all) {
            staged.arm();
        }
        for (StagedTerm singleton : singletons) {
            singleton.loadSingleton();
        }
        return acquired.selection;
    }

    private void bind(StagingBuffers acquired) {
        try {
            awake.flags = acquired.kept;
            spares = acquired.arrays(0, spareLengths);
            for (int i = 0; i < all.length; i++) {
                all[i].bind(acquired, i + 1);
            }
        } catch (OutOfMemoryError full) {
            close();
            buffers = null;
            throw full;
        }
    }

    public void close() {
        forgetKept();
        for (StagedTerm staged : all) {
            staged.expire();
        }
        buffers().release();
    }

    private StagingBuffers buffers() {
        return Objects.requireNonNull(buffers);
    }

    /** Gives the method new accessors, and lets those that it may have kept expire. */
    public void renewAccessors() {
        for (StagedTerm staged : all) {
            staged.renewAccessor();
            arguments[staged.position()] = staged.accessor();
        }
    }

    /** Gives the list in which the selection's entry numbers find each table's pending rows. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, and it never changes.
    public void notePendingIn(List<PendingRows> entries) {
        if (tableEntries != entries) {
            tableEntries = entries;
        }
    }

    /** Whether two pages may share a block, in which each table has the same {@code @Maybe} components. */
    public boolean canShare(int firstPageId, int secondPageId) {
        for (StagedTerm staged : optionalByTable) {
            if (staged.isIn(firstPageId) != staged.isIn(secondPageId)) {
                return false;
            }
        }
        return true;
    }

    public boolean hasToggledMaybe() {
        return optionalByRow.length > 0;
    }

    /**
     * The row after those from {@code from} on that have the same toggled {@code @Maybe} components, at most
     * {@code limit}.
     */
    public int endOfLikeRows(int from, int limit) {
        RowSelection selection = buffers().selection;
        int end = limit;
        for (StagedTerm staged : optionalByRow) {
            boolean present = staged.isAt(selection.location(from));
            int row = from + 1;
            while (row < end && staged.isAt(selection.location(row)) == present) row++;
            end = row;
        }
        return end;
    }

    public void load() {
        RowSelection selection = buffers().selection;
        if (mayNarrow && selection.rows() >= WORTH_NARROWING) {
            mayNarrow = false;
            for (StagedTerm staged : own) staged.narrow(method);
        }
        for (StagedTerm staged : own) {
            staged.load(selection);
        }
    }

    /** The selection, for an accessor that needs more columns. It throws if that is not the present one. */
    RowSelection selectionFor(boolean present) {
        if (!present || !buffers().isHeldByThisThread()) {
            throw Values.kept(name);
        }
        return buffers().selection;
    }

    public void store(long tick) {
        RowSelection selection = buffers().selection;
        for (StagedTerm staged : written) {
            staged.store(store, selection, spares, (int) tick);
        }
        if (awake.any && selection.tableEntry(0) != RowSelection.NOT_PENDING) {
            storePending(selection);
        }
        forgetKept();
    }

    private void forgetKept() {
        if (awake.any) {
            awake.any = false;
            keptAny = true;
            Arrays.fill(awake.flags, (byte) 0);
        }
    }

    /** Whether any row of a block has stayed awake since this was last asked. */
    public boolean takeKeptAny() {
        boolean was = keptAny;
        keptAny = false;
        return was;
    }

    private void storePending(RowSelection selection) {
        byte[] kept = awake.flags;
        for (int entry = 0; entry < selection.pages(); entry++) {
            RowSet pending = tableEntries.get(selection.tableEntry(entry)).pending();
            Page page = selection.page(store, entry);
            int end = selection.start(entry + 1);
            int together = selection.isGathered() ? 1 : Byte.SIZE;
            for (int row = selection.start(entry); row < end; row += together) {
                long bits = (LittleEndian.getLong(kept, row) * BYTES_TO_BITS) >>> (Long.SIZE - Byte.SIZE);
                int tableRow = selection.tableRow(entry, page, row);
                long ofEntry = (1L << Math.min(together, end - row)) - 1;
                pending.addWordUnsummarised(tableRow, (bits & ofEntry) << tableRow);
            }
        }
    }

    public int rows() {
        return buffers().selection.rows();
    }

    /** Whether a row has a parameter's component. */
    public boolean has(int position, int row) {
        StagedTerm staged = byPosition[position];
        return staged.isSingleton() || staged.isAt(buffers().selection.location(row));
    }

    public long entityAt(int row) {
        int location = buffers().selection.location(row);
        return store.entityAt(store.pageOf(location), Page.rowOf(location));
    }

    /** An array that has the handles of these rows in their places. If there is a list, they are places in that. */
    public long[] entities(int @Nullable [] listed, int from, int to) {
        if (listed == null) buffers().selection.handles(store, from, to, buffers().entities);
        else buffers().selection.handles(store, listed, from, to, buffers().entities);
        return buffers().entities;
    }

    /** An array that has the locations of these rows in their places. */
    public int[] locations(int fromRow, int toRow) {
        return buffers().selection.locate(fromRow, toRow);
    }
}
