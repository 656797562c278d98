package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.stats.FlightRecording;
import dev.mecs.runtime.internal.schedule.stats.SystemEvent;
import dev.mecs.runtime.internal.storage.ChangeCursors;
import dev.mecs.runtime.internal.storage.ChangeCursors.Interest;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.storage.TableFilter;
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
    final MethodInstance instance;
    final Store store;
    /** Dirty after a change that may matter to every part: a singleton, a query, a parent or a resource. */
    final ChangeCursor<?> everything;

    private final Trigger.EachTick trigger;
    private final List<ColumnSet> written;

    private final @Nullable Invocation[] byLane;
    private final List<SystemStep> resourceReaders = new ArrayList<>();
    private @Nullable WakeTracker trace;
    private long runs;

    /** If it {@code runsAsAWhole}, a change in any row that it visits wakes it for all of them. */
    SystemStep(MethodInstance instance, Trigger.EachTick trigger, boolean runsAsAWhole) {
        this.instance = instance;
        this.trigger = trigger;
        store = instance.schedule.store;
        written = instance.writtenColumnSets();
        byLane = new Invocation[instance.schedule.settings.threads()];
        List<Interest> interests = sharedInterests();
        if (runsAsAWhole) interests.add(ownInterest());
        everything = ChangeCursors.ofAnyChange(store, interests);
    }

    /** The rows that a per-entity system visits, and what it reads or writes in them. */
    final Interest ownInterest() {
        return new Interest(instance.filter, ownColumnSets(instance.terms));
    }

    /** What it reads outside the visited entity's row: its queries, singletons and parents. */
    final List<Interest> sharedInterests() {
        List<Interest> interests = new ArrayList<>();
        for (MethodInstance.Lookup lookup : instance.lookups) {
            interests.add(new Interest(lookup.plan().filter(), ownColumnSets(lookup.terms())));
        }
        for (Term term : instance.allTerms()) {
            if (!term.access().own()) {
                interests.add(new Interest(TableFilter.having(term.columnSet().type()), List.of(term.columnSet())));
            }
        }
        return interests;
    }

    static SystemStep of(MethodInstance instance, Trigger.EachTick trigger) {
        if (!trigger.perEntity()) {
            return new OnceStep(instance, trigger);
        }
        for (Term term : instance.terms) {
            if (term.access().fromParent() && instance.writtenColumnSets().contains(term.columnSet())) {
                return new DepthStep(instance, trigger);
            }
        }
        return new EntityStep(instance, trigger);
    }

    /** The column sets that these terms read in an entity's own row. Reading a parent reads {@code ChildOf} there. */
    private List<ColumnSet> ownColumnSets(List<Term> terms) {
        Set<ColumnSet> columnSets = new LinkedHashSet<>();
        for (Term term : terms) {
            if (term.access().own()) {
                columnSets.add(term.columnSet());
            } else if (term.access().fromParent()) {
                columnSets.add(store.childOf());
            }
        }
        return List.copyOf(columnSets);
    }

    final String system() {
        return trigger.system();
    }

    /** In how many ticks it was not skipped as a whole. */
    final long runs() {
        return runs;
    }

    final List<ColumnSet> written() {
        return written;
    }

    final void wakeOnRebuild(SystemStep reader) {
        resourceReaders.add(reader);
    }

    /** Forgets what it knew of the state. */
    void restored() {
        everything.markDirty();
        if (trace != null) {
            trace.restored();
        }
    }

    /** The arguments for one of the simulation's threads. */
    final Invocation invocation(int lane) {
        Invocation invocation = byLane[lane];
        if (invocation == null) {
            invocation = new Invocation(instance);
            byLane[lane] = invocation;
        }
        return invocation;
    }

    final boolean isDue() {
        return trigger.every() == 1 || instance.schedule.world.tick() % trigger.every() == trigger.offset();
    }

    /** Plans, runs and finishes this step on the caller's thread. */
    final void runAlone(CommandBuffer commandBuffer) {
        int parts = plan();
        if (parts > 0) {
            Invocation invocation = invocation(0);
            invocation.emitTo(commandBuffer);
            execute(invocation, 0, parts);
            finish();
        }
    }

    /** Stops following the world. */
    void close() {
        everything.close();
        trace(false);
    }

    /** Decides what runs in this tick, and gives the number of parts. If there are any, {@link #finish} must follow. */
    final int plan() {
        if (!isDue()) {
            return 0;
        }
        Schedule schedule = instance.schedule;
        boolean woken = everything.takeDirty();
        int parts = planParts(woken || schedule.settings.executeAll());
        int planned = parts == 0 ? 0 : plannedRuns();
        schedule.statistics.visited[instance.position] = planned;
        schedule.statistics.skipped[instance.position] = possibleRuns() - planned;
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
            event.finish(instance.name, instance.schedule.world.tick(), calls);
        }
    }

    /** Starts or stops finding out what the step costs and what wakes it. */
    final void trace(boolean on) {
        if (trace != null) {
            trace.close();
        }
        trace = on ? new WakeTracker(this) : null;
    }

    private void traceFinish(WakeTracker own) {
        own.finished();

        for (SystemStep reader : resourceReaders) {
            for (Class<?> type : instance.builtTypes()) {
                if (reader.trace != null && reader.instance.uses().contains(type)) {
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
            resourceReaders.get(i).everything.markDirty();
        }
    }

    /** Settles the quiet marks that a run left in one page. */
    final void settleWrites(Table table, int page) {
        for (int i = 0; i < written.size(); i++) {
            TableColumns tableColumns = table.find(written.get(i));
            if (tableColumns != null) {
                tableColumns.settle(page);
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
