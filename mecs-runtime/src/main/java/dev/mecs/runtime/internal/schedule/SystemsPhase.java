package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.PreviousValues;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The second phase of a tick: the systems, in dependency order. No row enters, leaves or moves during it. */
final class SystemsPhase {
    private final Store store;
    private final List<PreviousValues> previous = new ArrayList<>();
    private final Context context;
    private final List<SystemStep> steps = new ArrayList<>();
    private StepRunner runner;

    SystemsPhase(Context context, List<Routine> routines, ReadSources sources) {
        this.context = context;
        store = context.store;
        for (Layer copy : sources.copies()) {
            previous.add(new PreviousValues(store, copy));
        }
        Map<Object, SystemStep> builders = new HashMap<>();
        for (Routine routine : routines) {
            if (routine.method.trigger() instanceof Trigger.EachTick trigger) {
                SystemStep step = SystemStep.of(routine, trigger);
                steps.add(step);
                for (Object used : routine.uses()) {
                    SystemStep builder = builders.get(used);
                    if (builder != null) {
                        builder.wakeOnRebuild(step);
                    }
                }
                for (Class<?> type : routine.builtTypes()) {
                    builders.put(type, step);
                }
            }
        }
        runner = newRunner(context, steps);
    }

    private static StepRunner newRunner(Context context, List<SystemStep> steps) {
        if (context.settings.verify()) {
            return new VerifyingRunner(context, steps, step -> true);
        }
        return context.settings.threads() > 1 ? new ParallelRunner(context, steps) : new SerialRunner(context, steps);
    }

    /** A restore changes everything. After a failure the runner may also hold half a tick's emissions. */
    void restore(boolean afterFailure) {
        for (SystemStep step : steps) {
            step.restored();
        }
        if (afterFailure) {
            runner = newRunner(context, steps);
        }
    }

    void trace(boolean on) {
        for (SystemStep step : steps) {
            step.trace(on);
        }
    }

    void run() {
        store.publish();
        for (int i = 0; i < previous.size(); i++) {
            previous.get(i).refresh();
        }
        runner.run();
    }
}
