package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.TypeRegistry;

/** What a replay needs of a simulation, beyond the public API: applying input and edits that are already encoded. */
public interface ReplayableSimulation extends Simulation {
    TypeRegistry typeRegistry();

    /** Runs a tick with just this input, which has been checked. */
    void tick(FrameBuffer input);

    /** Applies an edit that has been checked. A refused one is dropped. */
    void edit(FrameBuffer command, int times);
}
