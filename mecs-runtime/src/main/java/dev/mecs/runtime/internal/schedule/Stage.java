package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's column buffers. All systems and simulations on the thread share them, so they stay in its cache. */
@SuppressWarnings("EnumOrdinal") // Ordinals only index the pools.
final class Stage {
    private static final ThreadLocal<Stage> OF_THREAD = ThreadLocal.withInitial(Stage::new);
    private static final int KINDS = Scalar.values().length;

    /** Room for the handles of a block's entities. */
    final long[] entities = new long[Page.ROWS];
    /** Room for the table rows of a gathered block. */
    final int[] rows = new int[Page.ROWS];

    // Buffer 0 of each kind is the spare.
    private final @Nullable ColumnBuffer[][] buffers = new ColumnBuffer[KINDS][4];
    private final int[] taken = new int[KINDS];
    private boolean busy;

    private Stage() {}

    static Stage acquire() {
        Stage stage = OF_THREAD.get();
        if (stage.busy) {
            // A system is ticking another simulation.
            stage = new Stage();
        }
        stage.busy = true;
        return stage;
    }

    void release() {
        Arrays.fill(taken, 0);
        busy = false;
    }

    /** A buffer for a full block of the column, until {@link #release}. */
    ColumnBuffer take(Column column) {
        return buffer(column, ++taken[column.scalar().ordinal()]);
    }

    /** A buffer for a full block of the column, until the next call. */
    ColumnBuffer spare(Column column) {
        return buffer(column, 0);
    }

    private ColumnBuffer buffer(Column column, int number) {
        int kind = column.scalar().ordinal();
        if (number == buffers[kind].length) {
            buffers[kind] = Arrays.copyOf(buffers[kind], number * 2);
        }
        ColumnBuffer buffer = buffers[kind][number];
        if (buffer == null || buffer.length() < Page.ROWS * column.count()) {
            buffer = new ColumnBuffer(column.scalar(), Page.ROWS * column.count());
            buffers[kind][number] = buffer;
        }
        return buffer;
    }
}
