package dev.mecs.runtime.internal.codec;

/**
 * What one game method has issued, in any simulation. It only chooses between ways of writing the same bytes, so
 * threads share it without a lock.
 *
 * <p>Writing a command inline saves a call, but adds about 400 bytes to the method. That pays only while the method is
 * <i>busy</i>: it issues a command in most calls. A method starts as busy, and its first run that issues anything
 * settles the matter before the JIT takes a profile, so that the JIT usually compiles only one of the two ways.
 */
public final class CommandProfile {
    private static final int BUSY_RUNS = 32;

    /** Half of a destroy's frame, so a command in every second call counts as busy. */
    private static final int BYTES_PER_CALL = FrameRef.HEADER_SIZE;

    /** A method that has been quiet comes back only with runs of so many calls. */
    private static final int FEWEST_CALLS = 256;

    // The numbers of the first message and component that it issued, from which a new FrameWriter starts.
    int message = FrameWriter.NO_TYPE;
    int component = FrameWriter.NO_TYPE;

    private int busyRuns = BUSY_RUNS;
    // The most calls of a run that has issued anything.
    private int longestRun;

    public boolean isBusy() {
        return busyRuns >= BUSY_RUNS;
    }

    /**
     * How many of a run's calls should find room for a command. A method that issues only in short runs needs little.
     */
    public int callsToPrepare(int calls) {
        return isBusy() ? Math.min(calls, 2 * longestRun) : 0;
    }

    /** Hears that a run of so many calls has queued so many bytes. */
    public void noteRun(int calls, int bytes) {
        if (bytes == 0) return;
        // Rooms on other threads read these fields, so nothing is stored without need.
        if (calls > longestRun) longestRun = calls;
        if (bytes / BYTES_PER_CALL < calls) {
            if (busyRuns > 0) busyRuns = 0;
        } else if (!isBusy() && bytes / BYTES_PER_CALL >= FEWEST_CALLS) {
            busyRuns++;
        }
    }
}
