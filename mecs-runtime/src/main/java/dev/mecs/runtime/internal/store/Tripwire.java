package dev.mecs.runtime.internal.store;

import org.jspecify.annotations.Nullable;

/** Notices one kind of change in the matching tables, until it is removed. Unlike an {@link Alarm}, it starts quiet. */
public final class Tripwire implements Watcher, TableListener {
    private final Store store;
    private final TableFilter filter;
    private final @Nullable Layer layer;
    private boolean tripped;

    /** Watches a layer's values, or without one the rows that enter, leave or move. */
    public Tripwire(Store store, TableFilter filter, @Nullable Layer layer) {
        this.store = store;
        this.filter = filter;
        this.layer = layer;
        store.listen(this);
    }

    @Override
    public void added(Table table) {
        Changes changes = changesOf(table);
        if (changes != null) {
            changes.watch(this);
        }
    }

    private @Nullable Changes changesOf(Table table) {
        if (!filter.matches(table)) {
            return null;
        }
        if (layer == null) {
            return table.structure();
        }
        Segment segment = table.find(layer);
        return segment == null ? null : segment.changes();
    }

    @Override
    public void changed(RowSet rows) {
        tripped = true;
    }

    /** Whether it was tripped since the last call. */
    public boolean take() {
        boolean was = tripped;
        tripped = false;
        return was;
    }

    public void remove() {
        store.stopListening(this);
        for (Table table : store.tables()) {
            Changes changes = changesOf(table);
            if (changes != null) {
                changes.unwatch(this);
            }
        }
    }
}
