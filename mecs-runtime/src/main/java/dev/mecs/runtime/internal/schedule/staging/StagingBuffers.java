package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.Scalar;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread's heap arrays for staging. All systems and simulations on the thread share them, so they stay in its
 * cache. A system's first staged parameter uses the first set of arrays, and so on.
 */
final class StagingBuffers {
    private static final ThreadLocal<StagingBuffers> OF_THREAD = new ThreadLocal<>();
    private static final Scalar[] KINDS = Scalar.values();

    /** Room for the handles of a block's entities. */
    final long[] entities = new long[Page.ROWS];

    /**
     * By row of the block, 1 if it must run again in the next tick. All are 0 between blocks. Eight are read at once,
     * also from the last row.
     */
    final byte[] kept = new byte[Page.ROWS + Long.BYTES];

    final RowSelection selection = new RowSelection();

    private final Thread owner = Thread.currentThread();
    private final List<Object[]> sets = new ArrayList<>();
    private boolean busy;

    static StagingBuffers ofThisThread() {
        if (OF_THREAD.get() == null) OF_THREAD.set(new StagingBuffers());
        return OF_THREAD.get();
    }

    boolean isFreeForThisThread() {
        return owner == Thread.currentThread() && !busy;
    }

    void acquire() {
        busy = true;
    }

    boolean isHeldByThisThread() {
        return busy && owner == Thread.currentThread();
    }

    void release() {
        busy = false;
    }

    /** An array for each {@link Scalar}, at least that long. The result is another whenever one of them is. */
    Object[] arrays(int set, int[] lengths) {
        while (sets.size() <= set) {
            sets.add(new Object[KINDS.length]);
        }
        Object[] arrays = sets.get(set);
        for (int kind = 0; kind < KINDS.length; kind++) {
            if (lengths[kind] > (arrays[kind] == null ? 0 : Array.getLength(arrays[kind]))) {
                arrays = arrays.clone();
                arrays[kind] = Array.newInstance(KINDS[kind].type(), lengths[kind]);
                sets.set(set, arrays);
            }
        }
        return arrays;
    }
}
