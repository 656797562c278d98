package dev.mecs.runtime.spi;

/**
 * The base of a generated accessor over a block of rows, whose columns have been copied into heap arrays. A parameter
 * has one array for each kind of scalar, in which its columns follow each other.
 *
 * <p>The loop moves it along the block. The field for that is in the subclass, so that the JIT knows that moving one
 * accessor leaves the others alone.
 */
public abstract class StagedAccessor {
    /** The most rows in a block, which is one page. */
    public static final int ROWS = 1 << Matches.PAGE_SHIFT;

    /**
     * The usual room of a column, for each scalar that a row has in it. With no gap, one row's cells would all compete
     * for the same few places in the processor's cache.
     */
    public static final int STRIDE = ROWS + 16;

    /** The room of its own columns: {@link #STRIDE}, or {@link #ROWS} if they are a pair that has no gap. */
    public final int stride;

    /** Which columns the arrays hold. Column n has the bit {@code 1 << n}. An accessor that has expired has none. */
    public int readable;

    /** Which of them will be stored after the block. */
    public int writable;

    final ColumnLoader loader;

    protected StagedAccessor(ColumnLoader loader, int stride) {
        this.stride = stride;
        this.loader = loader;
    }

    /** Takes the arrays that it needs, from one for each {@link Scalar}. */
    public abstract void bind(Object[] arrays);
}
