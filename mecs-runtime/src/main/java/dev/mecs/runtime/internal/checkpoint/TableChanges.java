package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.PendingRows;

/** The rows of a table in which one thing has changed since the checkpoint: their entities, or a component. */
abstract sealed class TableChanges extends PendingRows permits EntityChanges, ValueChanges {
    /** Whether {@link KeptStore} has it in its list of those that have changed. */
    boolean listed;

    TableChanges(Table table) {
        super(table);
    }

    /** About how many more bytes of the heap {@link #keepRows} needs. */
    abstract long growth();

    /** Copies the pending rows to the checkpoint. {@code rows} is room to work in. */
    abstract void keepRows(int[] rows);

    /** Copies the pending rows back to a table that has its old size again, and marks them as dirty. */
    abstract void goBack(int[] rows);
}
