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
        releaseHolders(deleted);
        while (toDestroy.size() > 0) {
            long next = toDestroy.removeLast();
            int location = store.entities().locate(next);
            if (location >= 0) {
                applier.delete(next, location, cause);
                releaseHolders(next);
            }
        }
    }

    private void releaseHolders(long target) {
        // A view's own entities are linked through a mirrored index only as the children of a prefab.
        holders.clear();
        for (RelationIndex index : relations.all()) {
            if (index.onDestroy() == OnDestroy.DESTROY && !(isReplicated(target) && index.isMirrored())) {
                relations.collectHolders(index, target, holders);
            }
        }
        holders.sortHandles();
        while (holders.size() > 0) {
            long holder = holders.removeLast();
            // Only the simulation ends its entities. In a view, such a holder just loses the component.
            if (!isReplicated(holder)) toDestroy.add(holder);
        }
        int slot = store.entities().slotOf(target);
        boolean isView = store.typeRegistry().isView();
        for (RelationIndex index : relations.all()) {
            if (index.hasHolders(slot) && !(isView && index.isMirrored())) {
                holders.clear();
                if (index.onDestroy() == OnDestroy.REMOVE || (index.onDestroy() == OnDestroy.DESTROY && isView)) {
                    relations.collectHolders(index, target, holders);
                    holders.sortHandles();
                }
                if (!index.isMirrored()) index.forget(slot);
                removeFromHolders(index);
            }
        }
    }

    /** Whether this is a view's copy of an entity. A predicted world acts on its copies as the simulation will. */
    private boolean isReplicated(long entity) {
        return store.typeRegistry().isView()
                && store.entities().isMirrored(store.entities().slotOf(entity));
    }

    // The holders may need a new page, but destroying is how users get back under the limit, so it never fails.
    private void removeFromHolders(RelationIndex index) {
        int type = index.columnSet().type();
        for (int i = 0; i < holders.size(); i++) {
            // A view's own holder is about to be destroyed, and its observers must get that cause.
            if (index.onDestroy() == OnDestroy.DESTROY && !isReplicated(holders.get(i))) continue;
            store.arena().allowOverLimit(true);
            try {
                applier.remove(holders.get(i), type);
            } finally {
                store.arena().allowOverLimit(false);
            }
        }
    }
}
