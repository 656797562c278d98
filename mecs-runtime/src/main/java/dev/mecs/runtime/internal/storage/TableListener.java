package dev.mecs.runtime.internal.storage;

/** Something that must hear of tables. */
public interface TableListener {
    void added(Table table);

    /** A restore has dropped every table whose number is {@code count} or more. */
    default void keptOnly(int count) {}
}
