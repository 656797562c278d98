package dev.mecs.runtime.internal.index;

/** The rows of a per-entity system, in an order other than that of the tables. */
public interface RowOrder {
    /** Takes in the changes since the last call. The methods below then hold until the next. */
    void refresh();

    int size();

    int location(int place);

    /** Rows of different levels must not run in one block, since the later ones read what the earlier ones write. */
    int level(int place);

    /** Hears that anything may have changed. */
    void forget();
}
