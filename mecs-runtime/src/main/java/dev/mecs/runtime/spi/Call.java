package dev.mecs.runtime.spi;

import dev.mecs.runtime.Sender;

/**
 * One run of a generated loop, which calls a game method for each of some rows. They are a block of entities for a
 * per-entity system, and a batch of messages for an interpreter. A once-per-tick system has no loop.
 */
public interface Call {
    /** An argument that is the same object throughout the run. A component or a message comes as its accessor. */
    <T> T get(int position, Class<T> type);

    /** An argument of a generic type, which no class literal can name. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <T> T generic(int position);

    /** The first row of this run. */
    int firstRow();

    /** The row after the last. */
    int endRow();

    /** The stamp to give to direct accessors. */
    long stamp();

    /** By row, the handle of the entity that the call is about. */
    long[] entities();

    /** By row, where that entity is stored, or a negative number if it is dead. */
    int[] locations();

    /** By row, where the message or the last value is. */
    int[] records();

    /** Who sent the messages. */
    Sender sender();

    /** Whether the entities of this run have a staged {@code @Maybe} parameter's component. */
    boolean has(int position);

    /** Turns the method's {@code Rng} and {@code Commands} to a row. */
    void begin(int row);

    /** Says where the loop stopped, so that a failure can name its entity. */
    void stoppedAt(int row);
}
