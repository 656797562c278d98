package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import java.util.function.ToIntBiFunction;

/**
 * A view's clock, which says how far each frame is between the last two ticks. It advances with the frames, and is
 * clamped to those two ticks. The clamp alone brings it into step with the simulation's clock, which it cannot see, and
 * from then on it moves evenly.
 */
final class FrameClock implements Frame {
    final ShownMoment shown = new ShownMoment();

    private final int ticksPerSecond;
    private final ToIntBiFunction<Entity, Class<?>> timers;
    private float seconds;
    private double totalSeconds;
    private long tick;
    private int ticksAhead;
    // The distance between the last two ticks that arrived. Across a network, some ticks never do.
    private long span = 1;
    // The frame's time relative to the last tick, in ticks. Once a frame has begun it is between -span and 0.
    private double sinceTick;
    private float blend = 1;

    FrameClock(int ticksPerSecond, ToIntBiFunction<Entity, Class<?>> timers) {
        this.timers = timers;
        this.ticksPerSecond = ticksPerSecond;
    }

    /** Notes that the view now has that tick. */
    void arrived(long number, boolean continues) {
        sinceTick = continues ? sinceTick - (double) (number - tick) : 0;
        span = continues && number == tick ? span : continues ? Math.max(1, number - tick) : 1;
        tick = number;
        shown.arrived(number, continues);
    }

    void beginFrame(double frameSeconds) {
        seconds = (float) frameSeconds;
        totalSeconds += frameSeconds;
    }

    void ticksAhead(int ticks) {
        ticksAhead = ticks;
    }

    @Override
    public int ticksAhead() {
        return ticksAhead;
    }

    /** The ticks between the last two that arrived. */
    long span() {
        return span;
    }

    /** Returns how far the frame is from the earlier tick (0) to the last (1). Call it after the frame's updates. */
    double advance(double frameSeconds, float speed) {
        sinceTick = Math.max((double) -span, Math.min(0, sinceTick + frameSeconds * ticksPerSecond * speed));
        double share = 1 + sinceTick / span;
        blend = (float) share;
        return share;
    }

    @Override
    public float seconds() {
        return seconds;
    }

    @Override
    public double totalSeconds() {
        return totalSeconds;
    }

    @Override
    public long tickNumber() {
        return tick;
    }

    @Override
    public float blend() {
        return blend;
    }

    @Override
    public int ticksLeft(Entity entity, Class<?> component) {
        return timers.applyAsInt(entity, component);
    }
}
