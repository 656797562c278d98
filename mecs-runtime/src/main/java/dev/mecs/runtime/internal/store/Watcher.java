package dev.mecs.runtime.internal.store;

/** Something that must hear of changed rows. */
interface Watcher {
    void changed(RowSet rows);
}
