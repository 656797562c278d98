package dev.mecs.runtime.internal.net.protocol;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The clock and the threads of a client or a server. They come with the transport, so that a simulated network can
 * replace both.
 */
public interface Scheduler extends AutoCloseable {
    /** In nanoseconds, from any origin. */
    long now();

    /** Runs a task after a delay. Once this is closed, it never runs. */
    void schedule(Runnable task, long delayNanos);

    /** Waits at most that long for something, and says whether it is done. An interrupt ends the wait, and is kept. */
    default boolean await(CompletableFuture<?> done, long nanos) {
        try {
            done.get(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            return done.isDone();
        }
        return done.isDone();
    }

    @Override
    void close();
}
