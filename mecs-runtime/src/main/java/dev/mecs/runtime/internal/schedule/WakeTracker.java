package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.schedule.stats.TickProfile;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why one system ran, and for how long, while the simulation is profiled. It has a cursor for each thing that
 * can wake the system, so the system's own cursors need not tell causes apart.
 */
final class WakeTracker {
    private record Watch(TickReport.Cause cause, ChangeCursor<?> cursor) {}

    private final SystemStep step;
    private final List<Watch> watches = new ArrayList<>();
    private final Set<TickReport.Cause> causes = new LinkedHashSet<>();
    private final AtomicLong nanos = new AtomicLong();
    private boolean sawLastPlan;

    WakeTracker(SystemStep step) {
        this.step = step;
        MethodInstance instance = step.instance;
        if (instance.perEntity()) {
            watch(step.ownInterest());
        }
        for (ChangeCursors.Interest interest : step.sharedInterests()) {
            watch(interest);
        }
        if (instance.schedule.world.tick() == 0) {
            note(TickReport.Cause.Kind.START, null);
        }
    }

    private void watch(ChangeCursors.Interest interest) {
        watch(TickReport.Cause.Kind.ENTITIES, null, new ChangeCursors.Interest(interest.filter(), List.of()));
        for (ColumnSet columnSet : interest.columnSets()) {
            Class<?> type = step.store.typeRegistry().factory(columnSet.type()).type();
            watch(
                    TickReport.Cause.Kind.CHANGE,
                    type,
                    new ChangeCursors.Interest(interest.filter(), false, List.of(columnSet)));
        }
    }

    private void watch(TickReport.Cause.Kind kind, @Nullable Class<?> type, ChangeCursors.Interest interest) {
        ChangeCursor<?> cursor = ChangeCursors.ofAnyChange(step.store, List.of(interest));
        // A new cursor is dirty, but only what changes from now on is a cause.
        cursor.takeDirty();
        watches.add(new Watch(new TickReport.Cause(kind, type), cursor));
    }

    /** Keeps a cause for the next time that the step is due. */
    void note(TickReport.Cause.Kind kind, @Nullable Class<?> type) {
        causes.add(new TickReport.Cause(kind, type));
    }

    void planned(boolean runs) {
        for (Watch watch : watches) {
            if (watch.cursor().takeDirty()) {
                causes.add(watch.cause());
            }
        }
        // Nothing has changed since the last plan, so the step can only have kept itself awake.
        if (causes.isEmpty() && sawLastPlan && !step.instance.schedule.settings.executeAll()) {
            note(TickReport.Cause.Kind.EFFECT, null);
        }
        sawLastPlan = true;
        if (runs) {
            profile().causes.put(step.instance.position, List.copyOf(causes));
        }
        causes.clear();
    }

    /** Any thread may call this. */
    void ranFor(long more) {
        nanos.addAndGet(more);
    }

    void finished() {
        profile().nanos[step.instance.position] = nanos.getAndSet(0);
    }

    /** A failed tick may have left some time behind. */
    void restored() {
        nanos.set(0);
        note(TickReport.Cause.Kind.START, null);
    }

    private TickProfile profile() {
        return Objects.requireNonNull(step.instance.schedule.statistics.profile);
    }

    void close() {
        watches.forEach(watch -> watch.cursor().close());
    }
}
