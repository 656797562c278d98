package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.PendingRows;
import java.util.Arrays;
import java.util.List;

/**
 * The pages that a per-entity system will run in this tick, as parts in order. It holds all that running them needs as
 * numbers, since following references from a cursor to a page costs more than a small table's rows do.
 */
public final class PlannedPages {
    /** In place of a span, for one page that runs all its rows. */
    public static final int WHOLE = 0;

    private static final int ENTRY = 0;
    private static final int INDEX = 1;
    private static final int ID = 2;
    // The number of rows in the low half, and above it the span that they are gathered from, or WHOLE.
    private static final int ROWS = 3;
    private static final int FIELDS = 4;

    private int[] fields = {};
    // By part, for those that are gathered.
    private long[] filledWords = {};
    private int size;
    private int plannedRows;

    public void clear() {
        size = 0;
        plannedRows = 0;
    }

    public int size() {
        return size;
    }

    /** Makes room for more parts. */
    public void reserve(int more) {
        if ((size + more) * FIELDS > fields.length) {
            fields = Arrays.copyOf(fields, Math.max((size + more) * FIELDS, fields.length * 2));
        }
    }

    /**
     * Adds a part, for which there is room.
     *
     * @param entry its table's entry in the system's cursor
     * @param index its first page's place in the table
     * @param id its first page's id
     * @param span the {@link RowSet span} whose pending rows are gathered, or {@link #WHOLE}
     */
    public void add(int entry, int index, int id, int rows, int span) {
        int at = size * FIELDS;
        fields[at + ENTRY] = entry;
        fields[at + INDEX] = index;
        fields[at + ID] = id;
        fields[at + ROWS] = span << Character.SIZE | rows;
        size++;
        plannedRows += rows;
    }

    /** Says which words of the last part's span have the rows that it gathers. */
    public void noteFilledWords(long filled) {
        if (size > filledWords.length) filledWords = Arrays.copyOf(filledWords, fields.length / FIELDS);
        filledWords[size - 1] = filled;
    }

    public long filledWords(int part) {
        return filledWords[part];
    }

    /** How many rows all the parts will run. */
    public int plannedRows() {
        return plannedRows;
    }

    /** Whether their run has rewritten all of the parts in one of these column sets. */
    public boolean allRewrittenInOneOf(ColumnSet[] columnSets) {
        for (ColumnSet columnSet : columnSets) {
            int part = 0;
            while (part < size && columnSet.isRewritten(id(part))) part++;
            if (part == size) return true;
        }
        return false;
    }

    /**
     * Says whether their run has rewritten all of the parts, and only their own system follows them. If so, it drops
     * the notes of that, and nothing is left to merge.
     */
    public boolean forgetIfAllUnshared(ColumnSet columnSet) {
        int part = 0;
        while (part < size && columnSet.forgetIfUnshared(id(part))) part++;
        if (part == size) return true;
        // Undoing it here is cheaper than a first pass that only looks.
        while (--part >= 0) columnSet.noteRewritten(id(part), rows(part));
        return false;
    }

    /**
     * Queues what their run has changed in some columns, for publishing.
     *
     * @param tables the entries of the system's cursor
     */
    public void mergeDirtyRows(ColumnSet columnSet, List<PendingRows> tables) {
        int[] all = fields;
        for (int at = 0, end = size * FIELDS; at < end; at += FIELDS) {
            int span = all[at + ROWS] >>> Character.SIZE;
            if (span == WHOLE || span == RowSet.ONE_PAGE) {
                columnSet.mergeDirtyRows(all[at + ID], all[at + INDEX]);
            } else {
                // None of these pages is noted as rewritten. Their rows were marked one by one, but only if the columns
                // are shared: see StagedTerm.store.
                TableColumns marks = tables.get(all[at + ENTRY]).table().find(columnSet);
                if (marks != null && marks.isShared()) marks.mergeDirtyRows(all[at + INDEX], span);
            }
        }
    }

    public int entry(int part) {
        return fields[part * FIELDS + ENTRY];
    }

    public int index(int part) {
        return fields[part * FIELDS + INDEX];
    }

    public int id(int part) {
        return fields[part * FIELDS + ID];
    }

    /** How many of its rows will run. */
    public int rows(int part) {
        return (char) fields[part * FIELDS + ROWS];
    }

    /** How many rows a range of the parts will run. */
    public int rows(int fromPart, int toPart) {
        int rows = 0;
        for (int part = fromPart; part < toPart; part++) {
            rows += rows(part);
        }
        return rows;
    }

    public boolean isGathered(int part) {
        return span(part) != WHOLE;
    }

    /** The pages that it covers, or {@link #WHOLE}. */
    public int span(int part) {
        return fields[part * FIELDS + ROWS] >>> Character.SIZE;
    }
}
