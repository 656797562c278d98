package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.schedule.setup.ReadSources;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.tracking.PreviousValues;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The last phase of a tick, which runs the systems in the order that the compiler gave them. No entity enters, leaves
 * or changes its table during it.
 */
final class SystemsPhase {
    private final Store store;
    private final List<PreviousValues> previous = new ArrayList<>();
    private final Schedule schedule;
    private final List<SystemStep> steps = new ArrayList<>();
    private final List<SystemStep> conditional = new ArrayList<>();
    // Null unless a system takes a @Scratch.
    private final @Nullable ScratchChecks scratchChecks;

    // What runs the steps in place of the plain loop: several threads, or the checks of verify.
    private @Nullable Runnable runner;

    SystemsPhase(Schedule schedule, List<MethodInstance> instances, ReadSources sources) {
        this.schedule = schedule;
        store = schedule.store;
        for (ColumnSet copy : sources.copies()) {
            previous.add(new PreviousValues(store, copy));
        }
        Map<Object, SystemStep> builders = new HashMap<>();
        boolean anyScratch = false;
        for (MethodInstance instance : instances) {
            if (instance.method.trigger() instanceof Trigger.EachTick trigger) {
                SystemStep step = SystemStep.of(instance, trigger);
                steps.add(step);
                anyScratch |= instance.takesScratch();
                if (!instance.condition.isAlways()) conditional.add(step);
                for (Object used : instance.uses()) {
                    SystemStep builder = builders.get(used);
                    if (builder != null) {
                        builder.wakeOnRebuild(step);
                    }
                }
                for (Class<?> type : instance.builtTypes()) {
                    builders.put(type, step);
                }
            }
        }
        runner = newRunner(schedule, steps);
        scratchChecks = anyScratch ? new ScratchChecks(schedule, steps) : null;
    }

    private static @Nullable Runnable newRunner(Schedule schedule, List<SystemStep> steps) {
        if (schedule.settings.verify()) {
            return new VerifyingRunner(schedule, steps, step -> true);
        }
        return schedule.settings.threads() > 1 ? new ParallelRunner(schedule, steps) : null;
    }

    /** A restore changes everything. After a failure the runner may also hold the commands of half a tick. */
    void restore(boolean afterFailure) {
        for (SystemStep step : steps) {
            step.restored();
        }
        if (afterFailure) {
            runner = newRunner(schedule, steps);
        }
    }

    void trackWakes(boolean on) {
        for (SystemStep step : steps) {
            step.trackWakes(on);
        }
    }

    void run() {
        store.publish();
        for (int i = 0; i < previous.size(); i++) {
            previous.get(i).refresh();
        }
        // No system has run yet, so these see what @Previous would, without a copy.
        for (int i = 0; i < conditional.size(); i++) {
            conditional.get(i).testCondition();
        }
        Runnable special = scratchChecks == null ? runner : scratchChecks.orElse(runner);
        if (special != null) {
            special.run();
            return;
        }
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).runOnThisThread(schedule.world.commandBuffer());
        }
    }
}
