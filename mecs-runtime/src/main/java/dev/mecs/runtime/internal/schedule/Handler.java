package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.query.MatchingTables;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.stats.TickProfile;
import org.jspecify.annotations.Nullable;

/** Calls a start-up method, an interpreter or an observer. These run one at a time, so they may change anything. */
final class Handler {
    private final MethodInstance instance;
    private final Schedule schedule;
    private final Invocation invocation;
    private final boolean renewsScratch;
    private final boolean takesBatches;

    // The entities that it can be called for, or null if it needs no component.
    private final @Nullable MatchingTables matching;

    @SuppressWarnings("UnusedVariable") // The JIT drops reads whose values go nowhere.
    private int prefetched;

    Handler(MethodInstance instance) {
        this.instance = instance;
        schedule = instance.schedule;
        invocation = new Invocation(instance);
        renewsScratch =
                instance.takesScratch() && !schedule.store.typeRegistry().isView();
        takesBatches = !instance.edits() && !instance.mayKeepAccessors();
        boolean required = !instance.method.filter().isEmpty();
        for (Term term : instance.terms) {
            required |= term.access().required();
        }
        matching = required ? schedule.tablesMatching(instance.filter) : null;
    }

    /** Whether several calls can be made in one run: none can move the rows of the next, or keep its accessors. */
    boolean takesBatches() {
        return takesBatches;
    }

    /** Calls the method for an entity, unless it needs components that the entity lacks. */
    boolean tryCall(long entity, @Nullable FrameRef frame) {
        int location = matching == null ? schedule.store.entities().locate(entity) : matching.locate(entity);
        if (location < 0 && matching != null) {
            return false;
        }
        Batch batch = schedule.batch;
        batch.begin(frame == null ? batch.frames : frame.buffer().array(), frame == null ? 0 : frame.player(), 1);
        batch.add(entity, location, frame == null ? 0 : frame.recordStart());
        call(batch);
        return true;
    }

    /** Leaves out of a batch the messages whose recipients it cannot be called for. */
    void keepAccepted(Batch batch) {
        batch.retain(matching);
    }

    /**
     * Reads the first cells that a batch's calls may use. In so short a loop the processor waits for many cache misses
     * at once, where the game's code would wait for each in turn.
     */
    void prefetch(Batch batch) {
        for (int i = 0; i < instance.terms.size(); i++) {
            Term term = instance.terms.get(i);
            if (term.access().required()) {
                prefetched += term.columnSet().touch(batch.locations, batch.size);
            }
        }
    }

    void call(Batch batch) {
        schedule.store.noteEdit();
        TickProfile profile = schedule.statistics.profile;
        long start = profile == null ? 0 : System.nanoTime();
        int earlierCalls = schedule.statistics.visited[instance.position];
        schedule.statistics.visited[instance.position] += batch.size;
        if (renewsScratch && earlierCalls == 0) {
            // No snapshot holds what an earlier tick left in them.
            invocation.renewScratch();
        }
        invocation.callForBatch(batch, earlierCalls);
        if (profile != null) {
            profile.nanos[instance.position] += System.nanoTime() - start;
        }
    }
}
