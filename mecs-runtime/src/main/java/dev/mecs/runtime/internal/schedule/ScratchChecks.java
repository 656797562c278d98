package dev.mecs.runtime.internal.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Verifies a few early runs of each system that reuses a {@code @Scratch} object. A buffer that is not cleared shows by
 * its second use, and would otherwise make results depend on skipping, threads and restores without a word.
 */
final class ScratchChecks {
    /** A check is due after 0, 1, 2, 4... runs, up to this many. */
    private static final int LAST_CHECK = 1024;

    /** A check skips nothing and copies what the system writes to the heap, which a larger world may not afford. */
    private static final int MAX_ENTITIES = 32_768;

    private final Schedule schedule;
    private final List<SystemStep> watched = new ArrayList<>();
    // By the method's position, after how many runs its next check is due.
    private final long[] nextCheck;
    private final @Nullable Runnable runner;

    ScratchChecks(Schedule schedule, List<SystemStep> steps) {
        this.schedule = schedule;
        nextCheck = new long[schedule.store.typeRegistry().game().methods().size()];
        for (SystemStep step : steps) {
            // Unchecked code may have side effects, which must not happen twice. Under verify every run is checked.
            if (step.instance.takesScratch()
                    && !step.instance.unchecked
                    && !schedule.settings.verify()
                    && !schedule.store.typeRegistry().isView()) {
                watched.add(step);
            }
        }
        runner = watched.isEmpty() ? null : new VerifyingRunner(schedule, steps, this::take);
    }

    /** The runner for this tick: one that makes the checks that are due, or else the usual one. */
    @Nullable
    Runnable orElse(@Nullable Runnable usual) {
        for (int i = 0; i < watched.size(); i++) {
            if (isDue(watched.get(i))) return runner;
        }
        return usual;
    }

    private boolean isDue(SystemStep step) {
        return step.isDue()
                && step.runs() >= nextCheck[step.instance.position]
                && schedule.store.entities().size() <= MAX_ENTITIES;
    }

    private boolean take(SystemStep step) {
        if (!watched.contains(step) || !isDue(step)) {
            return false;
        }
        if (step.runs() >= LAST_CHECK) {
            watched.remove(step);
        }
        nextCheck[step.instance.position] = Math.max(1, step.runs() * 2);
        return true;
    }
}
