package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.snapshot.SnapshotData;

/**
 * Receives every edit, tick and restore of a simulation, in order, which is enough to repeat its run. It is called
 * under the simulation's lock.
 */
public interface HistoryListener extends EntityWriter.Journal {

    void ticked(long number, FrameBuffer input, long checksum);

    /** The tick that took this input has thrown. */
    default void failed(FrameBuffer input, Throwable cause) {}

    void restored(SnapshotData snapshot);
}
