package dev.mecs.runtime.internal.net.client;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Buffers ticks that arrive unevenly, and releases them evenly. It estimates when ticks arrive and by how much they
 * vary, and releases each when the view should have finished interpolating to the one before. On a perfect path it
 * therefore adds no delay.
 */
final class JitterBuffer {
    private static final double SMOOTHING = 1.0 / 16;
    private static final double DEVIATIONS = 3;
    private static final double NANOS = 1e9;

    private final Queue<Arrival> waiting = new ArrayDeque<>();
    private final int ticksPerSecond;
    private final long maxHold;
    private long bytes;
    private long shownTick;
    private long newestTick;
    // A whole state is slow to send, so neither its arrival nor the gap after it is used for the estimates.
    private boolean restarted;
    private double period;
    // When the newest tick would have arrived without jitter.
    private long expected;
    private double deviation;
    // The mean number of ticks between two arrivals, which follows the update rate and the losses.
    private double gap = 1;
    private double gapDeviation;

    JitterBuffer(int ticksPerSecond, long maxHoldNanos) {
        this.ticksPerSecond = ticksPerSecond;
        maxHold = maxHoldNanos;
    }

    int size() {
        return waiting.size();
    }

    long bytes() {
        return bytes;
    }

    void add(Arrival arrival) {
        waiting.add(arrival);
        bytes += arrival.bytes().remaining();
        long ticks = arrival.tick() - newestTick;
        if (arrival.continues() && ticks <= 0) {
            return;
        }
        period = NANOS / ticksPerSecond / arrival.speed();
        double error = (double) (arrival.time() - expected) - (double) ticks * period;
        if (!arrival.continues() || restarted || Math.abs(error) > NANOS) {
            expected = arrival.time();
        } else {
            expected = arrival.time() - (long) (error * (1 - SMOOTHING));
            deviation += (Math.abs(error) - deviation) * SMOOTHING;
            gapDeviation += (Math.abs((double) ticks - gap) - gapDeviation) * SMOOTHING;
            gap += ((double) ticks - gap) * SMOOTHING;
        }
        restarted = !arrival.continues();
        newestTick = arrival.tick();
    }

    /** The fence that the next one waits for, or 0. */
    long nextFence() {
        Arrival next = waiting.peek();
        return next == null ? 0 : next.fence();
    }

    /** Drops the first that waits for a later fence than this, and all after it. */
    void dropBehindFence(long arrived) {
        boolean isBehind = false;
        for (Iterator<Arrival> each = waiting.iterator(); each.hasNext(); ) {
            Arrival next = each.next();
            isBehind |= next.fence() > arrived;
            if (isBehind) {
                bytes -= next.bytes().remaining();
                each.remove();
            }
        }
    }

    /** The next that is due, or null. With {@code all}, every one is. */
    @Nullable
    Arrival poll(long now, boolean all) {
        Arrival next = waiting.peek();
        if (next == null || !(all || isDue(next, now))) {
            return null;
        }
        shownTick = next.tick();
        bytes -= next.bytes().remaining();
        return waiting.poll();
    }

    private boolean isDue(Arrival next, long now) {
        if (!next.continues() || next.tick() <= shownTick || now - next.time() >= maxHold) {
            return true;
        }
        double behind = gap + DEVIATIONS * gapDeviation - (double) (newestTick - shownTick);
        return (double) (now - expected) >= behind * period + DEVIATIONS * deviation;
    }
}
