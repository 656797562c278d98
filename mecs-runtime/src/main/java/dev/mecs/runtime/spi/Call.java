package dev.mecs.runtime.spi;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Sender;

/**
 * One run of a generated loop, which calls a game method for each of some rows. They are a block of entities for a
 * per-entity system, and a batch of messages for an interpreter. A once-per-tick system has no loop.
 */
public interface Call {
    /**
     * An argument that is the same object throughout the run. A component or a message comes as its accessor. The cast
     * that javac adds to the loop tells the JIT the object's class.
     */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <T> T argument(int position);

    /** The first row of this run. */
    int firstRow();

    /** The row after the last. */
    int endRow();

    /** For a loop that can leave rows out: the rows to visit, from {@link #firstRow} up to {@link #endRow} of these. */
    int[] listed();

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

    /** Why the entity of a view's {@code @OnRemoved} has lost the component. */
    RemovalCause removalCause();

    /** Whether the entities of this run have a staged {@code @Maybe} parameter's component. */
    boolean has(int position);

    /** Turns the method's {@code Rng} and {@code Commands} to a row. */
    void begin(int row);

    /** Says where the loop stopped, so that a failure can name its entity. */
    void stoppedAt(int row);
}
