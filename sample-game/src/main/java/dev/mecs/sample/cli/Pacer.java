package dev.mecs.sample.cli;

import java.util.concurrent.locks.LockSupport;

/** Limits the rate of a loop where there is no display to do so. It paces frames only; the runner paces ticks. */
public final class Pacer {
    private final long frameNanos;
    private long lastFrame = System.nanoTime();

    /** Paces 60 frames a second. */
    public Pacer() {
        this(60);
    }

    Pacer(int framesPerSecond) {
        frameNanos = 1_000_000_000 / framesPerSecond;
    }

    /** Waits until the next frame is due, and gives the seconds since the one before. */
    public double awaitFrame() {
        LockSupport.parkNanos(lastFrame + frameNanos - System.nanoTime());
        long elapsed = System.nanoTime() - lastFrame;
        lastFrame += elapsed;
        return elapsed / 1e9;
    }
}
