package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.query.Prefetch;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.stats.TickProfile;
import dev.mecs.runtime.internal.storage.Table;
import org.jspecify.annotations.Nullable;

/** Calls a start-up method, an interpreter or an observer. These run one at a time, so they may change anything. */
final class Handler {
    private final MethodInstance instance;
    private final Schedule schedule;
    private final Invocation invocation;
    private final boolean needsComponents;
    private final boolean renewsScratch;
    private final Prefetch prefetch;
    private @Nullable Table lastMatch;

    Handler(MethodInstance instance) {
        this.instance = instance;
        schedule = instance.schedule;
        invocation = new Invocation(instance);
        renewsScratch = Invocation.takesScratch(instance)
                && !schedule.store.typeRegistry().isView();
        boolean required = !instance.method.filter().isEmpty();
        for (Term term : instance.terms) {
            required |= term.access().required();
        }
        needsComponents = required;
        prefetch = new Prefetch(schedule.store, instance.terms);
    }

    /** Whether it is never called for an entity that is dead. */
    boolean needsComponents() {
        return needsComponents;
    }

    Prefetch prefetch() {
        return prefetch;
    }

    private boolean accepts(long entity) {
        int location = schedule.store.entities().locate(entity);
        if (location < 0) {
            return false;
        }
        Table table = schedule.store.pageOf(location).table();
        if (table != lastMatch && instance.filter.matches(table)) {
            lastMatch = table;
        }
        return table == lastMatch;
    }

    /** Calls the method, unless the entity lacks one of its component parameters or fails an observer's filter. */
    boolean tryCall(long entity, @Nullable FrameRef frame) {
        if (needsComponents && !accepts(entity)) {
            return false;
        }
        schedule.store.noteEdit();
        TickProfile profile = schedule.statistics.profile;
        long start = profile == null ? 0 : System.nanoTime();
        int earlierCalls = schedule.statistics.visited[instance.position]++;
        if (renewsScratch && earlierCalls == 0) {
            // No snapshot holds what an earlier tick left in them.
            invocation.renewScratch();
        }
        invocation.callOnce(entity, frame, earlierCalls);
        if (profile != null) {
            profile.nanos[instance.position] += System.nanoTime() - start;
        }
        return true;
    }
}
