package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.Prefetch;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.Term;
import org.jspecify.annotations.Nullable;

/** A method that runs alone and may change anything: a start-up method, an interpreter or an observer. */
final class Handler {
    private final Routine routine;
    private final Context context;
    private final Invocation invocation;
    private final boolean needsComponents;
    private final boolean renewsScratch;
    private final Prefetch prefetch;
    private @Nullable Table lastMatch;

    Handler(Routine routine) {
        this.routine = routine;
        context = routine.context;
        invocation = new Invocation(routine);
        renewsScratch =
                Invocation.takesScratch(routine) && !context.store.catalog().isView();
        boolean required = !routine.method.filter().isEmpty();
        for (Term term : routine.terms) {
            required |= term.access().required();
        }
        needsComponents = required;
        prefetch = new Prefetch(context.store, routine.terms);
    }

    /** Whether it is never called for an entity that is dead. */
    boolean needsComponents() {
        return needsComponents;
    }

    Prefetch prefetch() {
        return prefetch;
    }

    private boolean accepts(long entity) {
        int location = context.store.entities().locate(entity);
        if (location < 0) {
            return false;
        }
        Table table = context.store.pageOf(location).table();
        if (table != lastMatch && routine.filter.matches(table)) {
            lastMatch = table;
        }
        return table == lastMatch;
    }

    /** Calls the method, unless the entity lacks one of its component parameters or fails an observer's filter. */
    boolean tryCall(long entity, @Nullable Packet frame) {
        if (needsComponents && !accepts(entity)) {
            return false;
        }
        context.store.noteEdit();
        Profile profile = context.tally.profile;
        long start = profile == null ? 0 : System.nanoTime();
        int earlierCalls = context.tally.visited[routine.position]++;
        if (renewsScratch && earlierCalls == 0) {
            // No snapshot holds what an earlier tick left in them.
            invocation.renewScratch();
        }
        invocation.callOnce(entity, frame, earlierCalls);
        if (profile != null) {
            profile.nanos[routine.position] += System.nanoTime() - start;
        }
        return true;
    }
}
