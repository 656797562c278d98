package dev.mecs.runtime.spi;

/** The scalars of one record, wherever it is stored. Values travel as their bits, sign-extended. */
public interface Cells {
    long get(Column column, int element);

    void put(Column column, int element, long bits);
}
