package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.stats.FlightRecording;
import dev.mecs.runtime.internal.schedule.stats.SystemEvent;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.ChangeCursors.Interest;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one system, or one {@code @Step} of it, and skips the work that could change nothing.
 *
 * <p>In each tick one thread plans which <i>parts</i> must run, any threads run disjoint ranges of those, and one
 * thread finishes the step by publishing what it wrote.
 */
abstract sealed class SystemStep permits OnceStep, EntityStep, OrderedStep {
    private static final SystemStep[] NO_STEPS = {};

    final MethodInstance instance;
    final Store store;
    final ColumnSet[] written;
    /** Dirty after a change that may matter to every part: a singleton, a query, a parent or a resource. */
    final ChangeCursor<?> sharedChanges;

    private final Trigger.EachTick trigger;

    private final @Nullable Invocation[] byWorker;
    private SystemStep[] resourceReaders = NO_STEPS;
    private @Nullable WakeTracker wakeTracker;
    private long runs;
    private boolean off;

    /** If it {@code runsAsAWhole}, a change in any row that it visits wakes it for all of them. */
    SystemStep(MethodInstance instance, Trigger.EachTick trigger, boolean runsAsAWhole) {
        this.instance = instance;
        this.trigger = trigger;
        store = instance.schedule.store;
        written = instance.writtenColumnSets().toArray(new ColumnSet[0]);
        byWorker = new Invocation[instance.schedule.settings.threads()];
        List<Interest> interests = sharedInterests();
        if (runsAsAWhole) interests.add(ownInterest());
        sharedChanges = ChangeCursors.ofAnyChange(store, interests);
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
                interests.add(
                        new Interest(TableFilter.having(store, term.columnSet().type()), List.of(term.columnSet())));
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
                return OrderedStep.parentsFirst(instance, trigger);
            }
        }
        Parameter.Order order = Parameter.Order.among(instance.method.parameters());
        return order == null ? new EntityStep(instance, trigger) : OrderedStep.sorted(instance, trigger, order);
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
        return List.of(written);
    }

    final void wakeOnRebuild(SystemStep reader) {
        resourceReaders = Arrays.copyOf(resourceReaders, resourceReaders.length + 1);
        resourceReaders[resourceReaders.length - 1] = reader;
    }

    /** Wakes the step for everything, since a restore may have changed anything. */
    void restored() {
        sharedChanges.markDirty();
        if (wakeTracker != null) {
            wakeTracker.restored();
        }
    }

    /** The invocation that one worker thread uses. */
    final Invocation invocation(int worker) {
        Invocation invocation = byWorker[worker];
        if (invocation == null) {
            invocation = new Invocation(instance, worker);
            byWorker[worker] = invocation;
        }
        return invocation;
    }

    /**
     * Reads its {@code @When} for this tick. While it is off it takes nothing from its cursors, so it misses nothing.
     */
    final void testCondition() {
        off = !instance.condition.holds();
        if (off) instance.schedule.statistics.off.set(instance.position);
    }

    final boolean isDue() {
        return !off && (trigger.every() == 1 || instance.schedule.world.tick() % trigger.every() == trigger.offset());
    }

    /** Plans, runs and finishes this step on the caller's thread. */
    final void runOnThisThread(CommandBuffer commandBuffer) {
        int parts = plan();
        if (parts > 0) {
            Invocation invocation = invocation(0);
            invocation.emitTo(commandBuffer);
            execute(invocation, 0, parts);
            finish();
        }
    }

    /** Decides what runs in this tick, and gives the number of parts. If there are any, {@link #finish} must follow. */
    final int plan() {
        if (!isDue()) {
            return 0;
        }
        Schedule schedule = instance.schedule;
        boolean woken = sharedChanges.takeDirty();
        int parts = planParts(woken || schedule.settings.executeAll());
        int planned = parts == 0 ? 0 : plannedRuns();
        schedule.statistics.visited[instance.position] = planned;
        schedule.statistics.skipped[instance.position] = possibleRuns() - planned;
        if (wakeTracker != null) {
            wakeTracker.planned(parts > 0);
        }
        return parts;
    }

    /** Runs some of the planned parts, on any thread. */
    final void execute(Invocation invocation, int fromPart, int toPart) {
        SystemEvent event = FlightRecording.wantsSystems() ? new SystemEvent() : null;
        if (event != null) {
            event.begin();
        }
        long start = wakeTracker == null ? 0 : System.nanoTime();
        int calls = run(invocation, fromPart, toPart);
        if (wakeTracker != null) {
            wakeTracker.ranFor(System.nanoTime() - start);
        }
        if (event != null) {
            event.finish(instance.name, instance.schedule.world.tick(), calls);
        }
    }

    /** Starts or stops finding out what the step costs and what wakes it. */
    final void trackWakes(boolean on) {
        if (wakeTracker != null) {
            wakeTracker.close();
        }
        wakeTracker = on ? new WakeTracker(this) : null;
    }

    private void trackFinish(WakeTracker own) {
        own.finished();

        for (SystemStep reader : resourceReaders) {
            for (Class<?> type : instance.builtTypes()) {
                if (reader.wakeTracker != null && reader.instance.uses().contains(type)) {
                    reader.wakeTracker.note(TickReport.Cause.Kind.CHANGE, type);
                }
            }
        }
    }

    /** Wakes whatever reads what this step changed, itself included. */
    final void finish() {
        runs++;
        publishWrites();
        if (wakeTracker != null) {
            trackFinish(wakeTracker);
        }
        for (SystemStep reader : resourceReaders) {
            reader.sharedChanges.markDirty();
        }
    }

    /** Tells the cursors which rows it has changed. */
    void publishWrites() {
        mergeDirtyRows();
        for (ColumnSet columnSet : written) {
            columnSet.publish();
        }
    }

    /** Workers mark dirty rows without touching the shared summary. This merges one page's marks into it. */
    final void mergeDirtyRowsOf(Table table, int page) {
        for (ColumnSet columnSet : written) {
            TableColumns tableColumns = table.find(columnSet);
            if (tableColumns != null) {
                tableColumns.mergeDirtyRows(page);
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

    abstract void mergeDirtyRows();

    /** Runs for every entity, one at a time, and leaves the pending rows alone. The caller undoes the writes. */
    abstract void dryRun(Supplier<Invocation> invocations);
}
