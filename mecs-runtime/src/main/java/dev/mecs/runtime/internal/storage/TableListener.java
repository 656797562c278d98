package dev.mecs.runtime.internal.storage;

/**
 * Hears when a store makes an archetype table, or a restore drops some. Cursors and cached queries use it to stay
 * current.
 */
public interface TableListener {
    void added(Table table);

    /** A restore has dropped every table whose number is {@code count} or more. */
    default void tablesDropped(int count) {}
}
