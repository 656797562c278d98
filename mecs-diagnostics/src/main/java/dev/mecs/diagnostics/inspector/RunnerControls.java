package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets the inspector's page pause, resume, step and change the speed of a {@link Runner}, if the game has one. No call
 * waits for a tick.
 */
final class RunnerControls {
    private final @Nullable Runner runner;
    private volatile boolean ended;

    @SuppressWarnings("FutureReturnValueIgnored") // The action cannot fail.
    RunnerControls(@Nullable Runner runner) {
        this.runner = runner;
        if (runner != null) {
            runner.ended().whenComplete((closed, error) -> ended = true);
        }
    }

    Object handle(Form form) {
        if (runner == null) {
            throw new IllegalArgumentException("The game has a loop of its own. Attach the inspector to a Runner.");
        }
        switch (form.text("action")) {
            case "pause" -> runner.pause();
            case "resume" -> runner.resume();
            case "step" -> runner.step();
            case "speed" -> runner.speed(Double.parseDouble(form.text("speed")));
            default -> throw new IllegalArgumentException("The clock has no such action.");
        }
        return Map.of();
    }

    Optional<Replay> replay() {
        return runner == null ? Optional.empty() : runner.replay();
    }

    /** Adds the status, the speed, and how far a replay has come. The caller holds the simulation's lock. */
    void describe(Map<String, Object> state) {
        state.put("status", runner == null ? "attached" : ended ? "stopped" : runner.isPaused() ? "paused" : "running");
        replay().ifPresent(replay -> {
            state.put("lastTick", replay.lastTick());
            replay.leftAt().ifPresent(tick -> state.put("leftAt", tick));
            replay.failure().ifPresent(failure -> state.put("recordedFailure", failure));
        });
        if (runner != null) {
            state.put("speed", runner.speed());
        }
    }
}
