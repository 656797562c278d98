package dev.mecs.runtime;

import java.io.Closeable;
import java.io.IOException;

/**
 * A file that is being filled with a simulation's history: a snapshot, then every input, edit and checksum.
 *
 * <p>A background thread writes it, at most a tenth of a second behind. If writing fails the simulation goes on, a
 * warning goes to the {@link System.Logger} {@code dev.mecs}, and the next call here throws. Closing the simulation
 * closes its recording.
 *
 * <p>A {@linkplain Simulation#reload reload} ends it, since other code would not repeat its ticks. The file is complete
 * up to there. That too is logged, and the next call here throws to say so.
 */
public interface Recording extends Closeable {
    /**
     * Writes all that has been recorded, so that it would outlast a crash of this process. Any thread may call this.
     *
     * @throws IOException if this or any earlier write has failed
     */
    void flush() throws IOException;

    /** Ends the recording, and marks the file as complete. Closing twice does nothing. */
    @Override
    void close() throws IOException;
}
