package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.util.HashMap;
import java.util.Map;

/** The rows of one archetype at the checkpoint. It outlives a table that is emptied and dropped meanwhile. */
final class KeptTable {
    private static final Column[] SLOT = {new Column("slot", Scalar.INT, 1, 0)};

    /**
     * One component of the rows.
     *
     * @param holders if it is toggled, the rows that had it
     */
    record Component(KeptColumns values, RowSet holders) {}

    /** Each row's slot in the entity index. */
    final KeptColumns slots = new KeptColumns(SLOT, Integer.BYTES);

    private final Map<Integer, Component> components = new HashMap<>();

    int size;

    Component component(ColumnSet values) {
        return components.computeIfAbsent(
                values.type(), type -> new Component(new KeptColumns(values.columns(), values.size()), new RowSet()));
    }
}
