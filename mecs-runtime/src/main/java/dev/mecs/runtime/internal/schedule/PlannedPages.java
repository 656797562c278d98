package dev.mecs.runtime.internal.schedule;

import java.util.Arrays;

/**
 * The pages that a per-entity system will run in this tick, in order. It holds all that running them needs as numbers,
 * since following references from a cursor to a page costs more than a small table's rows do.
 */
final class PlannedPages {
    private static final int ENTRY = 0;
    private static final int INDEX = 1;
    private static final int ID = 2;
    private static final int ROWS = 3;
    private static final int FIELDS = 4;

    private int[] fields = {};
    private int size;

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    /**
     * Adds a page.
     *
     * @param entry its table's entry in the system's cursor
     * @param index its place in the table
     * @param gathered whether only its pending rows run, or else all
     */
    void add(int entry, int index, int id, int rows, boolean gathered) {
        int at = size * FIELDS;
        if (at == fields.length) {
            fields = Arrays.copyOf(fields, Math.max(FIELDS, at * 2));
        }
        fields[at + ENTRY] = entry;
        fields[at + INDEX] = index;
        fields[at + ID] = id;
        fields[at + ROWS] = gathered ? -rows : rows;
        size++;
    }

    int entry(int part) {
        return fields[part * FIELDS + ENTRY];
    }

    int index(int part) {
        return fields[part * FIELDS + INDEX];
    }

    int id(int part) {
        return fields[part * FIELDS + ID];
    }

    /** How many of its rows will run. */
    int rows(int part) {
        return Math.abs(fields[part * FIELDS + ROWS]);
    }

    /** How many rows a range of the pages will run. */
    int rows(int fromPart, int toPart) {
        int rows = 0;
        for (int part = fromPart; part < toPart; part++) {
            rows += rows(part);
        }
        return rows;
    }

    boolean isGathered(int part) {
        return fields[part * FIELDS + ROWS] < 0;
    }
}
