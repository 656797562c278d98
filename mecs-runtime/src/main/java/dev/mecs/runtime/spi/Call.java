package dev.mecs.runtime.spi;

import dev.mecs.runtime.Sender;

/**
 * One run of a generated body. A per-entity system gets a block of rows whose columns are copied into heap arrays,
 * because the JIT vectorises loops over those and not over raw memory.
 */
public interface Call {
    /** The method's name, for messages. */
    String method();

    /** An argument that is the same object in every call. A component or a message comes as its {@link CellSource}. */
    <T> T get(int position, Class<T> type);

    /** An argument of a generic type, which no class literal can name. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <T> T generic(int position);

    /** The present stamp, for an accessor that is made now. */
    long stamp();

    /** The handle of the entity that the call is about. */
    long entity();

    /** Its row, or a negative number if it is dead. */
    int location();

    /** Who sent the message that is being interpreted. */
    Sender sender();

    /** The first of the block's rows that this run covers. */
    int firstRow();

    /** The row after the last that it covers. */
    int endRow();

    /**
     * An array for each {@link Scalar}, laid out as {@link StagedColumns} says. A singleton fills only its first row.
     */
    Object[] arrays();

    /** Which of a parameter's columns the arrays hold. Column n has the bit {@code 1 << n}. */
    int readable(int position);

    /** Which of them will be stored after the block. */
    int writable(int position);

    /** Makes every column readable and writable for an accessor at this row, or throws if that has expired. */
    void stageAll(int row);

    /** Whether the block's entities have a {@code @Maybe} parameter's component. */
    boolean has(int position);

    /** The handles of the entities that this run covers, by row. */
    long[] entities();

    /** Turns the method's {@code Rng}, {@code Commands}, queries and parent readers to a row. */
    void begin(int row);

    /** Says where the loop stopped, so that a failure can name its entity. */
    void stoppedAt(int row);

    /** The tick's number. Reading it keeps the row from being skipped next time. */
    long tickNumber(int row);

    float tickSeconds();
}
