package dev.mecs.sample.client;

import org.jspecify.annotations.Nullable;

/**
 * Buffers what a person holds, on any device, until the next tick. The client fills it in each frame, and a view system
 * samples it once in each tick. Frames may be shorter than ticks, so a short tap could otherwise be lost.
 *
 * @param <T> the state of all buttons
 */
public abstract class InputBuffer<T> {
    private @Nullable T unsent;
    private long sampledTick = -1;

    /** Combines two frames, so that a button which was down in either counts as down. */
    protected abstract T merge(T earlier, T later);

    /** Notes what is held in this frame. */
    public final void hold(T held) {
        unsent = unsent == null ? held : merge(unsent, held);
    }

    /** All that was held since the last sample. It is null if nothing was noted, or that tick has had its sample. */
    public final @Nullable T sample(long tick) {
        if (tick == sampledTick) return null;
        sampledTick = tick;
        T sample = unsent;
        unsent = null;
        return sample;
    }
}
