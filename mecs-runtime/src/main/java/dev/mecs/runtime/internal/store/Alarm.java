package dev.mecs.runtime.internal.store;

import java.util.List;

/** Goes off when anything that it watches changes, without saying what. It starts raised. */
public final class Alarm implements Watcher {
    private boolean raised = true;

    /** Watches the rows of the matching tables, and their values in these layers. */
    public void watch(Store store, TableFilter filter, List<Layer> layers) {
        store.listen(table -> {
            if (filter.matches(table)) {
                attach(this, table, layers);
            }
        });
    }

    static void attach(Watcher watcher, Table table, List<Layer> layers) {
        table.structure().watch(watcher);
        for (Layer layer : layers) {
            Segment segment = table.find(layer);
            if (segment != null) {
                segment.changes().watch(watcher);
            }
        }
    }

    @Override
    public void changed(RowSet rows) {
        raised = true;
    }

    public void raise() {
        raised = true;
    }

    /** Whether it has gone off since the last call. */
    public boolean take() {
        boolean was = raised;
        raised = false;
        return was;
    }
}
