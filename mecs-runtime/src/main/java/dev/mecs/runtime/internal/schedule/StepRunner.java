package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.message.Outbox;

/** A way to run the steps of the systems phase. All give the result that one thread would, in the steps' order. */
interface StepRunner {
    void run();

    /** Plans, runs and finishes one step on this thread. */
    static void runAlone(SystemStep step, Outbox outbox) {
        int parts = step.plan();
        if (parts > 0) {
            Invocation invocation = step.invocation(0);
            invocation.emitTo(outbox);
            step.execute(invocation, 0, parts);
            step.finish();
        }
    }
}
