package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells the inspector's page what has stopped the game. A failure usually ends the process, so the thread that met it
 * can wait here until the page has seen it.
 */
final class FailureNotice {
    private static final int MAX_WAIT_SECONDS = 3;
    private static final int MAX_TRACE_LENGTH = 20_000;

    /** An exception from outside the simulation, such as a view's. It is on show until the game goes on. */
    private record Reported(Throwable exception, long tick) {}

    private final Simulation simulation;
    private volatile @Nullable Reported reported;
    private @Nullable Throwable shown;
    private CountDownLatch polls = new CountDownLatch(0);

    FailureNotice(Simulation simulation) {
        this.simulation = simulation;
    }

    /** The caller holds the simulation's lock. */
    void report(Throwable exception) {
        if (failedTick().isEmpty()) reported = new Reported(exception, simulation.tickNumber());
    }

    /** The caller holds the simulation's lock. */
    Optional<Throwable> current() {
        Reported outside = reported;
        if (outside != null && outside.tick() != simulation.tickNumber()) reported = null;
        return failedTick().or(() -> Optional.ofNullable(reported).map(Reported::exception));
    }

    private Optional<Throwable> failedTick() {
        try {
            simulation.edit();
            return Optional.empty();
        } catch (IllegalStateException failed) {
            return Optional.of(Objects.requireNonNullElse(failed.getCause(), failed));
        }
    }

    /** Adds the failure, if there is one. The caller holds the simulation's lock. */
    void describe(Map<String, Object> state) {
        current().ifPresent(failure -> {
            StringWriter trace = new StringWriter();
            // The frames of a tick's cause begin in the game's own code.
            Throwable thrown = failure instanceof TickException ? failure.getCause() : failure;
            Objects.requireNonNullElse(thrown, failure).printStackTrace(new PrintWriter(trace));
            trace.getBuffer().setLength(Math.min(trace.getBuffer().length(), MAX_TRACE_LENGTH));
            state.put("status", "failed");
            state.put("failure", failure instanceof TickException ? failure.getMessage() : failure.toString());
            state.put("trace", trace.toString());
            if (failure instanceof TickException tick) state.put("culprit", tick.entity());
            pollsFor(failure).countDown();
        });
    }

    /** Waits a little for the page to get a failure, unless it has it. The caller does not hold the lock. */
    void awaitShown(Throwable failure) {
        try {
            CountDownLatch latch = pollsFor(failure);
            if (!latch.await(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
                while (latch.getCount() > 0) latch.countDown();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A page asks a second time only once it has the first answer. */
    private synchronized CountDownLatch pollsFor(Throwable failure) {
        if (!failure.equals(shown)) {
            shown = failure;
            polls = new CountDownLatch(2);
        }
        return polls;
    }
}
