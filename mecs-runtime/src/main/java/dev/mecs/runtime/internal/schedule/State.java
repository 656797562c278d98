package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.store.StoreImage;

/**
 * A {@link Schedule} between two ticks. Nobody changes its parts.
 *
 * @param queued commands and loopbacks, with delays counted from {@code tick}
 * @param sent what start-up sent, until the first tick publishes it
 * @param unobserved what observers have yet to see
 */
public record State(
        long seed, long tick, StoreImage store, FrameBuffer queued, FrameBuffer sent, FrameBuffer unobserved) {}
