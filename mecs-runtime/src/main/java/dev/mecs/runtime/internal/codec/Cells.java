package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.Column;

/** The scalars of one record, wherever it is stored. Values travel as their bits, sign-extended. */
public interface Cells {
    long get(Column column, int element);

    void put(Column column, int element, long bits);
}
