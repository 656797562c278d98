package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.Term;
import org.jspecify.annotations.Nullable;

/** A method that runs alone and may change anything: a start-up method, an interpreter or an observer. */
final class Handler {
    private final Routine routine;
    private final Context context;
    private final Invocation invocation;
    private final boolean needsComponents;

    Handler(Routine routine) {
        this.routine = routine;
        context = routine.context;
        invocation = new Invocation(routine, context.resources);
        boolean required = !routine.method.filter().isEmpty();
        for (Term term : routine.terms) {
            required |= term.access().required();
        }
        needsComponents = required;
    }

    /** Calls the method, unless the entity lacks one of its component parameters or fails an observer's filter. */
    boolean tryCall(long entity, @Nullable Packet frame) {
        Store store = context.store;
        if (needsComponents) {
            int location = store.entities().locate(entity);
            if (location < 0 || !routine.filter.matches(store.pageOf(location).table())) {
                return false;
            }
        }
        store.noteEdit();
        Profile profile = context.tally.profile;
        long start = profile == null ? 0 : System.nanoTime();
        invocation.callOnce(entity, frame, context.tally.visited[routine.position]++);
        if (profile != null) {
            profile.nanos[routine.position] += System.nanoTime() - start;
        }
        return true;
    }
}
