package dev.mecs.runtime.internal.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * Drops the tables that have stood empty for a while, so that time and memory follow what lives. It waits, and spares
 * the last few, since a table that fills again has to be made afresh.
 */
final class IdleTables {
    private static final int SWEEP_PERIOD = 16;
    private static final int IDLE_TICKS = 32;
    private static final int SPARED = 16;

    // Roughly in the order in which they fell empty. Some may have filled again.
    private final List<Table> listed = new ArrayList<>();
    private long ticks;

    void emptied(Table table) {
        if (table.emptySince < 0) {
            listed.add(table);
        }
        table.emptySince = ticks;
    }

    /** Call it at the start of each tick. The changes of a table that it drops were published ticks ago. */
    void tick(TableIndex tables) {
        if (++ticks % SWEEP_PERIOD == 0 && listed.size() > SPARED) {
            sweep(tables);
        }
    }

    private void sweep(TableIndex tables) {
        int kept = 0;
        for (int i = 0; i < listed.size(); i++) {
            Table table = listed.get(i);
            if (table.size() > 0 || table.isDropped()) {
                table.emptySince = -1;
            } else if (ticks - table.emptySince >= IDLE_TICKS && kept + listed.size() - i > SPARED) {
                tables.drop(table);
            } else {
                listed.set(kept++, table);
            }
        }
        while (listed.size() > kept) {
            listed.remove(listed.size() - 1);
        }
    }
}
