package dev.mecs.sample.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets a run that Ctrl+C or another signal ends still save its game, by holding up the JVM's exit for a while. */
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
            // The hook is running, and has just been let go.
        }
    }
}
