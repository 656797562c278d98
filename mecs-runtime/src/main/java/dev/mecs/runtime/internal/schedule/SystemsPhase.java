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
    private final StepRunner runner;

    SystemsPhase(Context context, List<Routine> routines, ReadSources sources) {
        store = context.store;
        for (Layer copy : sources.copies()) {
            previous.add(new PreviousValues(store, copy));
        }
        List<SystemStep> steps = new ArrayList<>();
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
        if (context.settings.verify()) {
            runner = new VerifyingRunner(context, steps);
        } else {
            runner = context.settings.threads() > 1
                    ? new ParallelRunner(context, steps)
                    : new SerialRunner(context, steps);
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
