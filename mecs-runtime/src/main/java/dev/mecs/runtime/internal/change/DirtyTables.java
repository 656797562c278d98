package dev.mecs.runtime.internal.change;

import java.util.Arrays;

/**
 * The tables in which one component's columns have dirty rows that are not yet published. Each set of columns has a
 * list of its own, because the one system that writes it may run beside the writers of others.
 */
public final class DirtyTables {
    private static final DirtyRows[] NONE = {};

    private DirtyRows[] listed = NONE;
    private int size;
    private int tableCount;

    /** Lists a table's rows, unless they are listed already. */
    public void add(DirtyRows rows) {
        if (rows.queueForPublishing()) {
            // Storing a reference costs a GC barrier, and most ticks change the tables that the last did.
            if (listed[size] != rows) listed[size] = rows;
            size++;
        }
    }

    /** Makes room to list one more table, so that a tick never has to. */
    public void tableAdded() {
        if (++tableCount > listed.length) {
            listed = Arrays.copyOf(listed, tableCount * 2);
        }
    }

    /** Shortens the list once it is mostly unused, which also lets go of the dropped tables that are still in it. */
    public void tableDropped() {
        if (--tableCount < listed.length / 4 && size == 0) {
            listed = new DirtyRows[tableCount * 2];
        }
    }

    /** Clears the rows of each listed table, and empties the list. */
    public void flush(boolean tellFollowers) {
        for (int i = 0; i < size; i++) {
            listed[i].flush(tellFollowers);
        }
        size = 0;
    }
}
