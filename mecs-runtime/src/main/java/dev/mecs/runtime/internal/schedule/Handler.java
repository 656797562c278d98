package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.query.MatchingTables;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.stats.TickProfile;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.Filter;
import dev.mecs.runtime.spi.RecipientField;
import dev.mecs.runtime.spi.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a start-up method, an interpreter or an observer. These run one at a time, so they may change anything. */
final class Handler {
    private final MethodInstance instance;
    private final Schedule schedule;
    private final boolean renewsScratch;
    private final boolean takesBatches;
    // Whether clients run it ahead, and it has an EntityLibrary. Its batches then have one call.
    private final boolean spawnsAtOnce;
    private final List<EarlyBuilds.Build> builds;

    // The entities that it can be called for, or null if it needs no component.
    private final @Nullable MatchingTables matching;
    // Null unless it interprets a message that has one.
    private final @Nullable RecipientField recipient;

    // The recipients that pass an interpreter's filters, whatever its parameters need, or null if it has none.
    private final @Nullable MatchingTables passing;

    // It is made for the first call, as a system's is, unless a @Scratch object's constructor could refuse the game.
    private @Nullable Invocation invocation;
    // What choose found for the message that is being delivered.
    private boolean on = true;
    private boolean passed = true;

    Handler(MethodInstance instance) {
        this.instance = instance;
        schedule = instance.schedule;
        if (instance.takesScratch()) invocation = new Invocation(instance, 0);
        spawnsAtOnce = instance.predicted >= 0 && instance.edits();
        builds = schedule.earlyBuilds.neededBy(instance);
        renewsScratch =
                instance.takesScratch() && !schedule.store.typeRegistry().isView();
        takesBatches = !instance.edits()
                && !instance.mayKeepAccessors()
                && !instance.condition.dependsOn(instance.writtenColumnSets());
        Filter filter = instance.method.filter();
        passing = !filter.isEmpty() && instance.method.trigger() instanceof Trigger.OnMessage
                ? new MatchingTables(schedule.store, TableFilter.of(schedule.store, List.of(), filter))
                : null;
        boolean required = !filter.isEmpty();
        for (Term term : instance.terms) {
            required |= term.access().required();
        }
        matching = required ? new MatchingTables(schedule.store, instance.filter) : null;
        recipient = instance.method.trigger() instanceof Trigger.OnMessage trigger
                ? trigger.message().recipient()
                : null;
    }

    /**
     * Whether several calls can be made in one run: none can move the rows of the next, keep its accessors, or switch
     * it off.
     */
    boolean takesBatches() {
        return takesBatches;
    }

    /** Whether its {@code @When} lets it run now. */
    boolean isOn() {
        return instance.condition.holds();
    }

    /** Whether it has a {@code @When} or a filter, and so takes only some messages. */
    boolean isSelective() {
        return passing != null || !instance.condition.isAlways();
    }

    /** Whether its filters turn away a live recipient. */
    boolean filtersOut(int location) {
        return passing != null && location >= 0 && !passing.matches(location);
    }

    /** Notes whether it wants a message, before any interpreter of that message changes the state or the recipient. */
    void choose(int location) {
        on = isOn();
        passed = !filtersOut(location);
    }

    /** Whether it was on when it last chose. */
    boolean wasOn() {
        return on;
    }

    /** Whether the recipient passed its filters when it last chose. */
    boolean wasPassed() {
        return passed;
    }

    /** Calls the method for an entity, unless that is a dead recipient or lacks components that it needs. */
    boolean tryCall(long entity, @Nullable FrameRef frame) {
        if (!begin(entity, frame)) return false;
        call(schedule.batch);
        return true;
    }

    /** Calls an interpreter for a message and the like ones after it, up to one that it cannot take. Gives how many. */
    int callForRun(FrameRef message) {
        if (!begin(recipient == null ? 0 : message.get(recipient.column(), 0), message)) return 0;
        Batch batch = schedule.batch;
        if (recipient == null) batch.addLike(message);
        else batch.addLike(message, recipient.column().offset(), schedule.store.entities(), matching);
        call(batch);
        return batch.size;
    }

    private boolean begin(long entity, @Nullable FrameRef frame) {
        int location = matching == null ? schedule.store.entities().locate(entity) : matching.locate(entity);
        if (location < 0 && (matching != null || recipient != null)) return false;
        schedule.batch.begin(entity, location, frame);
        return true;
    }

    private void call(Batch batch) {
        if (invocation == null) invocation = new Invocation(instance, 0);
        for (int i = 0; i < builds.size(); i++) {
            builds.get(i).ensureBuilt();
        }
        schedule.store.noteEdit();
        TickProfile profile = schedule.statistics.profile;
        long start = profile == null ? 0 : System.nanoTime();
        int earlierCalls = schedule.statistics.visited[instance.position];
        schedule.statistics.visited[instance.position] += batch.size;
        if (renewsScratch && earlierCalls == 0) {
            // No snapshot holds what an earlier tick left in them.
            invocation.renewScratch();
        }
        if (spawnsAtOnce && schedule.world.origins().isFollowed()) {
            schedule.world.origins().open(batch.entity(0), instance.predicted, batch.player);
        }
        invocation.callForBatch(earlierCalls);
        if (spawnsAtOnce) schedule.world.origins().close();
        if (profile != null) {
            profile.nanos[instance.position] += System.nanoTime() - start;
        }
    }
}
