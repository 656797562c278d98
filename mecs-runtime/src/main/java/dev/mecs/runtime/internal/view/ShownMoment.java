package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.MomentBits;

/**
 * The moment that a view shows, which goes with its input in a game that keeps a history. A view that blends such a
 * component shows what its last frame blended. Any other, like a bot's, shows the last tick that it has. The view's
 * thread sets it, and any thread may send.
 */
final class ShownMoment {
    private final FrameRef plain = new FrameRef();
    private final FrameBuffer stamped = new FrameBuffer();
    private boolean blends;
    private long tick;
    private long bits = MomentBits.PLAIN;

    /** Says whether the view reads a component with a history as {@code @Interpolated}. */
    synchronized void setBlending(boolean blending) {
        blends = blending;
    }

    synchronized void arrived(long number, boolean continues) {
        if (!blends || !continues) {
            // Until the frame, predicted entities stay in the tick that they were in.
            long ahead = continues ? Math.max(0, tick + MomentBits.ticksAhead(bits) - number) : 0;
            tick = number;
            bits = MomentBits.of(1, 1, ahead, 1);
        }
    }

    /** Notes what a frame's systems are about to see. */
    synchronized void show(FrameClock clock, double aheadBlend) {
        int ticksAhead = clock.ticksAhead();
        tick = clock.tickNumber();
        bits = blends
                ? MomentBits.of(clock.span(), clock.blend(), ticksAhead, aheadBlend)
                : MomentBits.of(1, 1, ticksAhead, 1);
    }

    /** One frame of input with the moment. It is valid until the next call. */
    synchronized FrameBuffer attachTo(FrameBuffer input) {
        stamped.clear();
        plain.at(input, 0).appendAsSeen(stamped, tick, bits);
        return stamped;
    }
}
