package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.PackedBytes;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies up to 512 rows of a per-entity system's components into heap arrays before its loop, and what it wrote back
 * afterwards. This is called staging. The JIT vectorises loops over arrays and not over raw addresses, and an array
 * access is so little code that even a large method has all of its accessors inlined.
 */
public final class RowBlock {
    private static final ColumnSet[] NONE = {};

    private final Store store;
    private final StagingArea area;
    private final int method;
    // By the parameter's position.
    private final ColumnSet[] columnSets;
    // The @Maybe parameters: those that a whole table has or lacks, and the toggled ones.
    private final ColumnSet[] optionalByTable;
    private final ColumnSet[] optionalByRow;
    private final AwakeRows awake;
    private boolean keptAny;
    private List<PendingRows> tableEntries = List.of();

    /**
     * Makes the block of one system, for one worker.
     *
     * @param method the system's position in its game
     * @param terms its parameters that are staged
     */
    public RowBlock(Store store, StagingArea area, int method, List<Term> terms) {
        this.store = store;
        this.area = area;
        this.method = method;
        awake = area.awake();
        columnSets = terms.isEmpty()
                ? NONE
                : new ColumnSet[terms.get(terms.size() - 1).position() + 1];
        List<ColumnSet> byTable = new ArrayList<>();
        List<ColumnSet> byRow = new ArrayList<>();
        for (Term term : terms) {
            columnSets[term.position()] = term.columnSet();
            if (term.access().own() && term.access().maybe()) {
                (term.columnSet().isToggled() ? byRow : byTable).add(term.columnSet());
            }
        }
        optionalByTable = byTable.toArray(NONE);
        optionalByRow = byRow.toArray(NONE);
    }

    /** Takes this thread's arrays, until {@link #close}, and gives the selection to fill before each load. */
    public RowSelection open() {
        area.acquire(method).open(columnSets);
        return area.selection();
    }

    public void close() {
        forgetKept();
        area.method(method).close();
    }

    /** The accessor of a staged parameter, while the block is open. */
    public Object accessor(int position) {
        return area.method(method).accessor(position);
    }

    /** Gives the method new accessors, and lets those that it may have kept expire. */
    public void renewAccessors() {
        area.method(method).renewAccessors();
    }

    /** Gives the list in which the selection's entry numbers find each table's pending rows. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, and it never changes.
    public void notePendingIn(List<PendingRows> entries) {
        if (tableEntries != entries) {
            tableEntries = entries;
        }
    }

    /**
     * The part after those from {@code from} on that may share a block, at most {@code limit}. They are the pages that
     * have the same {@code @Maybe} components.
     */
    public int endOfLikePages(PlannedPages parts, int from, int limit) {
        int end = Math.min(limit, from + RowSelection.MAX_PAGES);
        for (ColumnSet optional : optionalByTable) {
            boolean present = optional.isIn(parts.id(from));
            int part = from + 1;
            for (int rows = parts.rows(from);
                    part < end && rows < Page.ROWS && optional.isIn(parts.id(part)) == present;
                    part++) {
                rows += parts.rows(part);
            }
            end = part;
        }
        return end;
    }

    public boolean hasToggledMaybe() {
        return optionalByRow.length > 0;
    }

    /**
     * The row after those from {@code from} on that have the same toggled {@code @Maybe} components, at most
     * {@code limit}.
     */
    public int endOfLikeRows(int from, int limit) {
        RowSelection selection = area.selection();
        int end = limit;
        for (ColumnSet optional : optionalByRow) {
            boolean present = optional.isAt(selection.location(from));
            int row = from + 1;
            while (row < end && optional.isAt(selection.location(row)) == present) row++;
            end = row;
        }
        return end;
    }

    public void load() {
        area.method(method).load(columnSets);
    }

    public void store(long tick) {
        RowSelection selection = area.selection();
        area.method(method).store(store, columnSets, awake, (int) tick);
        if (awake.any && selection.canBePending()) {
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

    /** Whether any row of a block may have stayed awake since this was last asked. */
    public boolean takeKeptAny() {
        boolean was = keptAny;
        keptAny = false;
        return was;
    }

    private void storePending(RowSelection selection) {
        byte[] kept = awake.flags;
        if (selection.isGathered()) {
            selection.addFlagged(kept, pendingOf(selection, 0));
            return;
        }
        for (int entry = 0; entry < selection.pages(); entry++) {
            RowSet pending = pendingOf(selection, entry);
            Page page = selection.page(store, entry);
            int start = selection.start(entry);
            int end = selection.start(entry + 1);
            for (int row = start; row < end; row += Long.SIZE) {
                long bits = bitsOf(kept, row, Math.min(Long.SIZE, end - row));
                pending.addWordUnsummarised(page.tableRow(row - start), bits);
            }
        }
    }

    private RowSet pendingOf(RowSelection selection, int entry) {
        return tableEntries.get(selection.tableEntry(entry)).pending();
    }

    /** A bit for each of up to 64 flags. */
    private static long bitsOf(byte[] flags, int from, int count) {
        long bits = 0;
        for (int done = 0; done < count; done += Byte.SIZE) {
            bits |= PackedBytes.nonZero(LittleEndian.getLong(flags, from + done)) << done;
        }
        return bits & -1L >>> -count;
    }

    public int rows() {
        return area.selection().rows();
    }

    /** Whether a row has the component of a {@code @Maybe} parameter, which is never a singleton. */
    public boolean has(int position, int row) {
        return columnSets[position].isAt(area.selection().location(row));
    }

    public long entityAt(int row) {
        int location = area.selection().location(row);
        return store.entityAt(store.pageOf(location), Page.rowOf(location));
    }

    /** An array that has the handles of these rows in their places. If there is a list, they are places in that. */
    public long[] entities(int @Nullable [] listed, int from, int to) {
        long[] entities = area.method(method).buffers.entities;
        if (listed == null) area.selection().handles(store, from, to, entities);
        else area.selection().handles(store, listed, from, to, entities);
        return entities;
    }

    /** An array that has the locations of these rows in their places. */
    public int[] locations(int fromRow, int toRow) {
        return area.selection().locate(fromRow, toRow);
    }
}
