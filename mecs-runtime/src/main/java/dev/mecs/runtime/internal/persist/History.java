package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.internal.codec.FrameBuffer;

/** Hears of all that happens to a simulation, in order, which is enough to repeat it. It is called under the guard. */
public interface History {
    /** One command has been applied between ticks, {@code times} times. */
    void edited(FrameBuffer command, int times);

    void ticked(long number, FrameBuffer input, long checksum);

    /** The tick that took this input has thrown. */
    default void failed(FrameBuffer input, Throwable cause) {}

    void restored(Image image);
}
