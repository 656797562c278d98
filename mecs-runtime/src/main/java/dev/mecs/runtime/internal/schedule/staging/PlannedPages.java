package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.storage.ColumnSet;
import java.util.Arrays;

/**
 * The pages that a per-entity system will run in this tick, in order. It holds all that running them needs as numbers,
 * since following references from a cursor to a page costs more than a small table's rows do.
 */
public final class PlannedPages {
    private static final int ENTRY = 0;
    private static final int INDEX = 1;
    private static final int ID = 2;
    private static final int ROWS = 3;
    private static final int FIELDS = 4;

    private int[] fields = {};
    private int size;
    private int plannedRows;

    public void clear() {
        size = 0;
        plannedRows = 0;
    }

    public int size() {
        return size;
    }

    /** Makes room for more pages. */
    public void reserve(int more) {
        if ((size + more) * FIELDS > fields.length) {
            fields = Arrays.copyOf(fields, Math.max((size + more) * FIELDS, fields.length * 2));
        }
    }

    /**
     * Adds a page, for which there is room.
     *
     * @param entry its table's entry in the system's cursor
     * @param index its place in the table
     * @param gathered whether only its pending rows run, or else all
     */
    public void add(int entry, int index, int id, int rows, boolean gathered) {
        int at = size * FIELDS;
        fields[at + ENTRY] = entry;
        fields[at + INDEX] = index;
        fields[at + ID] = id;
        fields[at + ROWS] = gathered ? -rows : rows;
        size++;
        plannedRows += rows;
    }

    /** How many rows all the pages will run. */
    public int plannedRows() {
        return plannedRows;
    }

    /** Queues what their run has changed in some columns, for publishing. */
    public void mergeDirtyRows(ColumnSet columnSet) {
        int[] all = fields;
        for (int at = 0, end = size * FIELDS; at < end; at += FIELDS) {
            columnSet.mergeDirtyRows(all[at + ID], all[at + INDEX]);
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
        return Math.abs(fields[part * FIELDS + ROWS]);
    }

    /** How many rows a range of the pages will run. */
    public int rows(int fromPart, int toPart) {
        int rows = 0;
        for (int part = fromPart; part < toPart; part++) {
            rows += rows(part);
        }
        return rows;
    }

    public boolean isGathered(int part) {
        return fields[part * FIELDS + ROWS] < 0;
    }
}
