package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.message.Outbox;
import java.util.List;

/** Runs the steps in order on the caller's thread. */
final class SerialRunner implements StepRunner {
    private final List<SystemStep> steps;
    private final Outbox outbox;

    SerialRunner(Context context, List<SystemStep> steps) {
        this.steps = steps;
        this.outbox = context.outbox;
    }

    @Override
    public void run() {
        for (int i = 0; i < steps.size(); i++) {
            StepRunner.runAlone(steps.get(i), outbox);
        }
    }
}
