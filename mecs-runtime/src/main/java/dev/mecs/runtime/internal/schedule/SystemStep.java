package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.store.Alarm;
import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.TableFilter;
import dev.mecs.runtime.internal.store.Term;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One method of the systems phase, and its decision of what to skip. Each tick one thread plans it, any threads run
 * disjoint ranges of its parts, and one thread finishes it.
 */
abstract sealed class SystemStep permits OnceStep, EntityStep, DepthStep {
    /** The rows of the matching tables, and their values in these layers. */
    record Interest(TableFilter filter, List<Layer> layers) {}

    final Routine routine;
    final Store store;
    /** Raised by a change that may matter to every part: a singleton, a query, a parent or a resource. */
    final Alarm everything = new Alarm();

    private final Trigger.EachTick trigger;
    private final List<Layer> written;

    private final @Nullable Invocation[] byLane;
    private final List<SystemStep> resourceReaders = new ArrayList<>();
    private @Nullable Trace trace;
    private long runs;

    SystemStep(Routine routine, Trigger.EachTick trigger) {
        this.routine = routine;
        this.trigger = trigger;
        store = routine.context.store;
        written = routine.writtenLayers();
        byLane = new Invocation[routine.context.settings.threads()];
        for (Interest interest : sharedInterests()) {
            everything.watch(store, interest.filter(), interest.layers());
        }
    }

    /** What it reads outside the visited entity's row: its queries, singletons and parents. */
    final List<Interest> sharedInterests() {
        List<Interest> interests = new ArrayList<>();
        for (Routine.Lookup lookup : routine.lookups) {
            interests.add(new Interest(lookup.plan().filter(), ownLayers(lookup.terms())));
        }
        for (Term term : routine.allTerms()) {
            if (!term.access().own()) {
                interests.add(new Interest(TableFilter.having(term.layer().type()), List.of(term.layer())));
            }
        }
        return interests;
    }

    static SystemStep of(Routine routine, Trigger.EachTick trigger) {
        if (!trigger.perEntity()) {
            return new OnceStep(routine, trigger);
        }
        for (Term term : routine.terms) {
            if (term.access().fromParent() && routine.writtenLayers().contains(term.layer())) {
                return new DepthStep(routine, trigger);
            }
        }
        return new EntityStep(routine, trigger);
    }

    /** The layers that these terms read in an entity's own row. Reading a parent reads {@code ChildOf} there. */
    final List<Layer> ownLayers(List<Term> terms) {
        Set<Layer> layers = new LinkedHashSet<>();
        for (Term term : terms) {
            if (term.access().own()) {
                layers.add(term.layer());
            } else if (term.access().fromParent()) {
                layers.add(store.childOf());
            }
        }
        return List.copyOf(layers);
    }

    final String system() {
        return trigger.system();
    }

    /** In how many ticks it was not skipped as a whole. */
    final long runs() {
        return runs;
    }

    final List<Layer> written() {
        return written;
    }

    final void wakeOnRebuild(SystemStep reader) {
        resourceReaders.add(reader);
    }

    /** Forgets what it knew of the state. */
    void restored() {
        everything.raise();
        if (trace != null) {
            trace.restored();
        }
    }

    /** The arguments for one of the simulation's threads. */
    final Invocation invocation(int lane) {
        Invocation invocation = byLane[lane];
        if (invocation == null) {
            invocation = new Invocation(routine);
            byLane[lane] = invocation;
        }
        return invocation;
    }

    final boolean isDue() {
        return trigger.every() == 1 || routine.context.tick % trigger.every() == trigger.offset();
    }

    /** Decides what runs in this tick, and gives the number of parts. If there are any, {@link #finish} must follow. */
    final int plan() {
        if (!isDue()) {
            return 0;
        }
        Context context = routine.context;
        boolean woken = everything.take();
        int parts = planParts(woken || context.settings.executeAll());
        int planned = parts == 0 ? 0 : plannedRuns();
        context.tally.visited[routine.position] = planned;
        context.tally.skipped[routine.position] = possibleRuns() - planned;
        if (trace != null) {
            trace.planned(parts > 0);
        }
        return parts;
    }

    /** Runs some of the planned parts, on any thread. */
    final void execute(Invocation invocation, int fromPart, int toPart) {
        SystemEvent event = FlightRecording.wantsSystems() ? new SystemEvent() : null;
        if (event != null) {
            event.begin();
        }
        long start = trace == null ? 0 : System.nanoTime();
        int calls = run(invocation, fromPart, toPart);
        if (trace != null) {
            trace.ranFor(System.nanoTime() - start);
        }
        if (event != null) {
            event.finish(routine, calls);
        }
    }

    /** Starts or stops finding out what the step costs and what wakes it. */
    final void trace(boolean on) {
        if (trace != null) {
            trace.remove();
        }
        trace = on ? new Trace(this) : null;
    }

    private void traceFinish(Trace own) {
        own.finished();

        for (SystemStep reader : resourceReaders) {
            for (Class<?> type : routine.builtTypes()) {
                if (reader.trace != null && reader.routine.uses().contains(type)) {
                    reader.trace.note(TickReport.Cause.Kind.CHANGE, type);
                }
            }
        }
    }

    /** Wakes whatever reads what this step changed, itself included. */
    final void finish() {
        runs++;
        settle();
        if (trace != null) {
            traceFinish(trace);
        }
        for (int i = 0; i < written.size(); i++) {
            written.get(i).publish();
        }
        for (int i = 0; i < resourceReaders.size(); i++) {
            resourceReaders.get(i).everything.raise();
        }
    }

    /** Settles the quiet marks that a run left in one page. */
    final void settleWrites(Table table, int page) {
        for (int i = 0; i < written.size(); i++) {
            Segment segment = table.find(written.get(i));
            if (segment != null) {
                segment.settle(page);
            }
        }
    }

    abstract int planParts(boolean all);

    /** How often the method will be called for the planned parts. */
    abstract int plannedRuns();

    /** How often it would be called if nothing were skipped. */
    abstract int possibleRuns();

    /** Gives how often it called the method. */
    abstract int run(Invocation invocation, int fromPart, int toPart);

    abstract void settle();

    /** Runs everything, one entity at a time, without touching what is pending. The caller undoes the writes. */
    abstract void rehearse(Supplier<Invocation> invocations);
}
