package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.spi.Trigger;
import java.util.function.Supplier;

/** Runs a system that has no entity of its own: once in a tick, or not at all if nothing that it uses has changed. */
final class OnceStep extends SystemStep {
    OnceStep(MethodInstance instance, Trigger.EachTick trigger) {
        super(instance, trigger, false);
    }

    @Override
    int planParts(boolean all) {
        return all || instance.unchecked ? 1 : 0;
    }

    @Override
    int plannedRuns() {
        return 1;
    }

    @Override
    int possibleRuns() {
        return 1;
    }

    @Override
    int run(Invocation invocation, int fromPart, int toPart) {
        invocation.callOnce();
        if (invocation.takeHadEffect()) {
            sharedChanges.markDirty();
        }
        return 1;
    }

    @Override
    void mergeDirtyRows() {
        // Its accessors write in place, and mark as they go.
    }

    @Override
    void dryRun(Supplier<Invocation> invocations) {
        invocations.get().callOnce();
    }
}
