package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.timer.TimerData;

/**
 * A copy of a {@link World} between two ticks, without its input. Nobody changes its parts.
 *
 * @param queued commands and loopbacks, with delays counted from {@code tick}
 * @param sent what start-up sent, until the first tick publishes it
 * @param unobserved what observers have yet to see
 */
public record WorldState(
        Seeds seeds,
        long tick,
        StoreData store,
        TimerData timers,
        HistoryData history,
        FrameBuffer queued,
        FrameBuffer sent,
        FrameBuffer unobserved) {}
