package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Runner;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets the inspector's page pause, resume, step and change the speed of a {@link Runner}, if the game has one. No call
 * waits for a tick.
 */
final class RunnerControls {
    private final @Nullable Runner runner;
    private volatile boolean ended;
    private volatile String failure = "";

    @SuppressWarnings("FutureReturnValueIgnored") // The action cannot fail.
    RunnerControls(@Nullable Runner runner) {
        this.runner = runner;
        if (runner != null) {
            runner.ended().whenComplete((closed, error) -> {
                failure = error == null ? "" : String.valueOf(error.getCause());
                ended = true;
            });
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

    /** Adds the status, what ended the runner, and the speed. */
    void describe(Map<String, Object> state) {
        state.put("status", runner == null ? "attached" : ended ? "stopped" : runner.isPaused() ? "paused" : "running");
        state.put("failure", failure);
        if (runner != null) {
            state.put("speed", runner.speed());
        }
    }
}
