package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;

/** What a replay needs of its simulation, beyond the API. */
public interface Playable extends Simulation {
    Catalog catalog();

    /** Runs a tick with just this input, which has been checked. */
    void tick(FrameBuffer input);

    /** Applies an edit that has been checked. A refused one is dropped. */
    void edit(FrameBuffer command, int times);
}
