package dev.mecs.runtime.spi;

/**
 * The rows of a run that issued a command, drew a number or read the tick's number. They must run in the next tick too,
 * whatever changes. The runtime adds those whose changes concern only their own system.
 */
public final class AwakeRows {
    /** By row, 1 or 0. It is empty unless the method runs for each entity. A byte is set faster than a bit. */
    public byte[] flags = {};

    /** Whether there may be any. */
    public boolean any;

    /** Begins with none. */
    public AwakeRows() {}

    public void add(int row) {
        // The JIT merges these two tests with the array's own. Not storing again is faster in a loop of commands.
        if (row >= 0 && row < flags.length) flags[row] = 1;
        if (!any) any = true;
    }
}
