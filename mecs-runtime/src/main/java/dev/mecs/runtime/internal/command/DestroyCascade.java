package dev.mecs.runtime.internal.command;

import dev.mecs.annotations.OnDestroy;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Relations;
import dev.mecs.runtime.internal.storage.Store;

/**
 * Applies the {@code onDestroy} of every relation to a destroyed entity: depth first and by index, with no recursion.
 */
final class DestroyCascade {
    private final Store store;
    private final Relations relations;
    private final CommandApplier applier;
    private final LongList toDestroy = new LongList();
    private final LongList holders = new LongList();

    DestroyCascade(Store store, CommandApplier applier) {
        this.store = store;
        this.applier = applier;
        relations = store.relations();
    }

    void from(long deleted, RemovalCause cause) {
        toDestroy.clear();
        if (store.typeRegistry().isPrediction()) {
            fromPredicted(deleted, cause);
            return;
        }
        releaseHolders(store.entities().slotOf(deleted));
        while (toDestroy.size() > 0) {
            long next = toDestroy.removeLast();
            int location = store.entities().locate(next);
            if (location >= 0) {
                applier.delete(next, location, cause);
                releaseHolders(store.entities().slotOf(next));
            }
        }
    }

    /** A predicted world lists holders by slot, as a view does, but destroys and removes as the simulation will. */
    private void fromPredicted(long deleted, RemovalCause cause) {
        toDestroy.add(deleted);
        while (toDestroy.size() > 0) {
            long target = toDestroy.removeLast();
            for (RelationIndex index : relations.all()) {
                holders.clear();
                index.collect(store.entities().slotOf(target), store.entities(), holders);
                for (int i = 0; i < holders.size(); i++) {
                    releasePredicted(holders.get(i), index, target, cause);
                }
            }
        }
    }

    private void releasePredicted(long holder, RelationIndex index, long target, RemovalCause cause) {
        int location = store.entities().locate(holder);
        if (index.columnSet().get(location, index.column(), 0) != target) {
            return;
        }
        if (index.onDestroy() == OnDestroy.DESTROY) {
            applier.delete(holder, location, cause);
            toDestroy.add(holder);
        } else if (index.onDestroy() == OnDestroy.REMOVE) {
            applier.remove(holder, index.columnSet().type());
        }
    }

    private void releaseHolders(int target) {
        // A view's own entities are linked through a mirrored index only as the children of a prefab.
        boolean own = !store.entities().isMirrored(target);
        holders.clear();
        for (RelationIndex index : relations.all()) {
            if (index.onDestroy() == OnDestroy.DESTROY && (own || !index.isMirrored())) {
                index.collect(target, store.entities(), holders);
            }
        }
        holders.sortHandles();
        while (holders.size() > 0) {
            long holder = holders.removeLast();
            // Only the simulation ends its entities. In a view, such a holder just loses the component.
            if (!store.entities().isMirrored(store.entities().slotOf(holder))) {
                toDestroy.add(holder);
            }
        }
        for (RelationIndex index : relations.all()) {
            if (index.hasHolders(target) && !index.isMirrored()) {
                holders.clear();
                if (index.onDestroy() == OnDestroy.REMOVE
                        || (index.onDestroy() == OnDestroy.DESTROY
                                && store.typeRegistry().isView())) {
                    index.collect(target, store.entities(), holders);
                    holders.sortHandles();
                }
                index.forget(target);
                removeFromHolders(index);
            }
        }
    }

    // The holders may need a new page, but destroying is how users get back under the limit, so it never fails.
    private void removeFromHolders(RelationIndex index) {
        int type = index.columnSet().type();
        for (int i = 0; i < holders.size(); i++) {
            // A view's own holder is about to be destroyed, and its observers must get that cause.
            if (index.onDestroy() == OnDestroy.DESTROY
                    && !store.entities().isMirrored(store.entities().slotOf(holders.get(i)))) continue;
            store.arena().allowOverLimit(true);
            try {
                applier.remove(holders.get(i), type);
            } finally {
                store.arena().allowOverLimit(false);
            }
        }
    }
}
