package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.Scalar;

/**
 * One thread's heap arrays for staging. All systems and simulations on the thread share them, so they stay in its
 * cache.
 */
final class StagingBuffers {
    private static final ThreadLocal<StagingBuffers> OF_THREAD = ThreadLocal.withInitial(StagingBuffers::new);
    private static final Scalar[] KINDS = Scalar.values();

    /** Room for the handles of a block's entities. */
    final long[] entities = new long[Page.ROWS];

    final RowSelection selection = new RowSelection();

    private final Thread owner = Thread.currentThread();
    private final int[] lengths = new int[KINDS.length];
    private Object[] arrays = new Object[KINDS.length];
    private boolean busy;

    private StagingBuffers() {}

    static StagingBuffers acquire() {
        StagingBuffers buffers = OF_THREAD.get();
        if (buffers.busy) {
            // A system is ticking another simulation.
            buffers = new StagingBuffers();
        }
        buffers.busy = true;
        return buffers;
    }

    boolean isHeldByThisThread() {
        return busy && owner == Thread.currentThread();
    }

    void release() {
        busy = false;
    }

    /** An array for each {@link Scalar}, at least that long. The result is another whenever one of them is. */
    Object[] arrays(int[] wanted) {
        for (int kind = 0; kind < KINDS.length; kind++) {
            if (wanted[kind] > lengths[kind]) {
                Object[] larger = arrays.clone();
                larger[kind] = newArray(KINDS[kind], wanted[kind]);
                arrays = larger;
                lengths[kind] = wanted[kind];
            }
        }
        return arrays;
    }

    static Object newArray(Scalar scalar, int length) {
        return switch (scalar) {
            case BYTE -> new byte[length];
            case SHORT -> new short[length];
            case INT -> new int[length];
            case LONG -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
        };
    }
}
