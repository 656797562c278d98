package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.query.MatchingTables;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.stats.TickProfile;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.Filter;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a start-up method, an interpreter or an observer. These run one at a time, so they may change anything. */
final class Handler {
    private final MethodInstance instance;
    private final Schedule schedule;
    private final Invocation invocation;
    private final boolean renewsScratch;
    private final boolean takesBatches;
    // Whether clients run it ahead, and it has an EntityLibrary. Its batches then have one call.
    private final boolean spawnsAtOnce;
    private final EarlyBuilds.Build[] builds;

    // The entities that it can be called for, or null if it needs no component.
    private final @Nullable MatchingTables matching;

    // The recipients that pass an interpreter's filters, whatever its parameters need, or null if it has none.
    private final @Nullable MatchingTables passing;

    // What choose found for the message that is being delivered.
    private boolean on = true;
    private boolean passed = true;

    Handler(MethodInstance instance) {
        this.instance = instance;
        schedule = instance.schedule;
        invocation = new Invocation(instance);
        spawnsAtOnce = instance.predicted >= 0 && instance.edits();
        builds = schedule.earlyBuilds.neededBy(instance).toArray(new EarlyBuilds.Build[0]);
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

    /** Calls the method for an entity, unless it needs components that the entity lacks. */
    boolean tryCall(long entity, @Nullable FrameRef frame) {
        int location = matching == null ? schedule.store.entities().locate(entity) : matching.locate(entity);
        if (location < 0 && matching != null) {
            return false;
        }
        Batch batch = schedule.batch;
        batch.begin(frame == null ? batch.frames : frame.buffer().array(), frame == null ? 0 : frame.player(), 1);
        batch.set(batch.size++, entity, location, frame == null ? 0 : frame.recordStart());
        call(batch);
        return true;
    }

    /**
     * Adds a message and the like ones after it to a batch, up to the first whose recipient it cannot be called for,
     * and gives how many. In so short a loop the processor waits for many cache misses at once.
     *
     * @param offset where a record names its recipient
     */
    int addAccepted(Batch batch, FrameRef message, int offset) {
        EntityIndex index = schedule.store.entities();
        int first = batch.size;
        int stride = message.end() - message.position();
        int limit = Math.min(Batch.MAX_SIZE - first, (message.buffer().size() - message.position()) / stride);
        long header = LittleEndian.getLong(batch.frames, message.position());
        int count = 0;
        for (int record = message.recordStart(); count < limit; count++, record += stride) {
            if (LittleEndian.getLong(batch.frames, record - FrameRef.HEADER_SIZE) != header) break;
            long entity = LittleEndian.getLong(batch.frames, record + offset);
            int location = matching == null ? index.locate(entity) : matching.locate(entity);
            if (location < 0) break;
            batch.set(first + count, entity, location, record);
        }
        batch.size = first + count;
        return count;
    }

    void call(Batch batch) {
        for (EarlyBuilds.Build build : builds) {
            build.ensureBuilt();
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
            schedule.world.origins().open(batch.entities[0], instance.predicted, batch.player);
        }
        invocation.callForBatch(batch, earlierCalls);
        if (spawnsAtOnce) schedule.world.origins().close();
        if (profile != null) {
            profile.nanos[instance.position] += System.nanoTime() - start;
        }
    }
}
