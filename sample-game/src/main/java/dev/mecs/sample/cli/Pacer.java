package dev.mecs.sample.cli;

import java.util.concurrent.locks.LockSupport;

/**
 * Limits a loop to 60 frames a second where there is no display to do so. It paces frames only; the runner paces ticks.
 */
public final class Pacer {
    private static final long FRAME_NANOS = 1_000_000_000 / 60;

    private long lastFrame = System.nanoTime();

    /** Waits until the next frame is due, and gives the seconds since the one before. */
    public double awaitFrame() {
        LockSupport.parkNanos(lastFrame + FRAME_NANOS - System.nanoTime());
        long elapsed = System.nanoTime() - lastFrame;
        lastFrame += elapsed;
        return elapsed / 1e9;
    }
}
