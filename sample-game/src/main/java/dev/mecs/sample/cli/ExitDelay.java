package dev.mecs.sample.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A shutdown hook that stops a run and delays the JVM's exit, so that the game is still saved after Ctrl+C or another
 * signal. It waits until it is closed, or for at most 30 seconds.
 */
final class ExitDelay implements AutoCloseable {
    private static final int MAX_SECONDS = 30;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    ExitDelay(Runnable stop) {
        hook = new Thread(() -> {
            stop.run();
            try {
                closed.await(MAX_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The JVM is exiting, so the hook is already running. The latch has just released it.
        }
    }
}
