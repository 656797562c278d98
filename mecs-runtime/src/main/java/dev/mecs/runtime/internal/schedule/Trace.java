package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.TableFilter;
import dev.mecs.runtime.internal.store.Tripwire;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Follows one step while the simulation is profiled. It watches what the step's alarms watch, but one thing at a time,
 * and only then, so that the alarms need not tell their causes apart.
 */
final class Trace {
    private record Wire(TickReport.Cause cause, Tripwire tripwire) {}

    private final SystemStep step;
    private final List<Wire> wires = new ArrayList<>();
    private final Set<TickReport.Cause> causes = new LinkedHashSet<>();
    private final AtomicLong nanos = new AtomicLong();
    private boolean sawLastPlan;

    Trace(SystemStep step) {
        this.step = step;
        Routine routine = step.routine;
        if (routine.perEntity()) {
            watch(routine.filter, step.ownLayers(routine.terms));
        }
        for (SystemStep.Interest interest : step.sharedInterests()) {
            watch(interest.filter(), interest.layers());
        }
        if (routine.context.tick == 0) {
            note(TickReport.Cause.Kind.START, null);
        }
    }

    private void watch(TableFilter filter, List<Layer> layers) {
        Store store = step.store;
        wires.add(new Wire(
                new TickReport.Cause(TickReport.Cause.Kind.ENTITIES, null), new Tripwire(store, filter, null)));
        for (Layer layer : layers) {
            Class<?> type = store.catalog().factory(layer.type()).type();
            wires.add(new Wire(
                    new TickReport.Cause(TickReport.Cause.Kind.CHANGE, type), new Tripwire(store, filter, layer)));
        }
    }

    /** Keeps a cause for the next time that the step is due. */
    void note(TickReport.Cause.Kind kind, @Nullable Class<?> type) {
        causes.add(new TickReport.Cause(kind, type));
    }

    void planned(boolean runs) {
        for (Wire wire : wires) {
            if (wire.tripwire().take()) {
                causes.add(wire.cause());
            }
        }
        // Having seen every change since the last plan, it knows that only an effect is left.
        if (causes.isEmpty() && sawLastPlan && !step.routine.context.settings.executeAll()) {
            note(TickReport.Cause.Kind.EFFECT, null);
        }
        sawLastPlan = true;
        if (runs) {
            profile().causes.put(step.routine.position, List.copyOf(causes));
        }
        causes.clear();
    }

    /** Any thread may call this. */
    void ranFor(long more) {
        nanos.addAndGet(more);
    }

    void finished() {
        profile().nanos[step.routine.position] = nanos.getAndSet(0);
    }

    /** A failed tick may have left some time behind. */
    void restored() {
        nanos.set(0);
        note(TickReport.Cause.Kind.START, null);
    }

    private Profile profile() {
        return Objects.requireNonNull(step.routine.context.tally.profile);
    }

    void remove() {
        wires.forEach(wire -> wire.tripwire().remove());
    }
}
