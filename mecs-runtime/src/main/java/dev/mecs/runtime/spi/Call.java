package dev.mecs.runtime.spi;

/**
 * One run of a generated loop, which calls a game method for each of some rows. They are a block of entities for a
 * per-entity system, and a batch of messages for an interpreter. A once-per-tick system and an observer have no loop.
 */
public interface Call {
    /**
     * An argument that is the same object throughout the run. A message, or a component that is not staged, comes as
     * its accessor. The cast that javac adds to the loop tells the JIT the object's class.
     */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <T> T argument(int position);

    /** The same for the accessor of a per-entity system's component, if that is staged. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <T> T staged(int position);

    /** The first row of this run. */
    int firstRow();

    /** The row after the last. */
    int endRow();

    /** For a loop that can leave rows out: the rows to visit, from {@link #firstRow} up to {@link #endRow} of these. */
    int[] listed();

    /** By row of a block, the entity's handle. */
    long[] entities();

    /** By row, where the entity that the call is about is stored, or a negative number if it is dead. */
    int[] locations();

    /** What an interpreter or an observer is called for. */
    Events events();

    /** Whether the entities of this run have a staged {@code @Maybe} parameter's component. */
    boolean has(int position);

    /** Turns the method's {@code Rng} and {@code Commands} to a row. */
    void begin(int row);

    /** Says where the loop stopped, so that a failure can name its entity. */
    void stoppedAt(int row);
}
