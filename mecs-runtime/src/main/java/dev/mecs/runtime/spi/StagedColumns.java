package dev.mecs.runtime.spi;

/**
 * Tells the accessors of a generated loop where their columns are. There is one array for each kind of scalar, and
 * columns follow each other in it, in the order of the parameters and then of the fields.
 *
 * <p>It is made for one block, so the JIT removes it and is left with constant offsets into one array. Loops over those
 * are several times faster than over offsets that it must load. It has no methods, because the JIT may not inline one
 * that is called only once for each block.
 */
public final class StagedColumns {
    /** The most rows in a block. */
    public static final int ROWS = 512;

    /**
     * The room of a column, for each scalar that a row has in it. With no gap, one row's cells would all compete for
     * the same few places in the processor's cache.
     */
    public static final int STRIDE = ROWS + 16;

    public final Call call;

    /** An array for each {@link Scalar}. */
    public final Object[] arrays;

    /** Where the next parameter's columns of bytes start. An accessor adds its own room. The others are alike. */
    public int bytes;

    public int shorts;
    public int ints;
    public int longs;
    public int floats;
    public int doubles;

    public StagedColumns(Call call) {
        this.call = call;
        arrays = call.arrays();
    }
}
