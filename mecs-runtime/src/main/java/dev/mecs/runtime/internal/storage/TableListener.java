package dev.mecs.runtime.internal.storage;

/** Hears when a store makes or drops a table. Cursors and cached queries use it to stay current. */
public interface TableListener {
    /** The table may belong anywhere in the order, since an old archetype can get a table again. */
    void added(Table table);

    default void dropped(Table table) {}
}
