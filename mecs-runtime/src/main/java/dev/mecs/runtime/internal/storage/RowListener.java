package dev.mecs.runtime.internal.storage;

/** Hears of a row just before an entity enters or leaves it, or its entity gains or loses a toggled component. */
public interface RowListener {
    /** A row that an entity is about to enter lies past the table's end. */
    void changing(Table table, int tableRow);
}
