package dev.mecs.runtime.internal.sight;

import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;

/** Walks a simulation's {@code ChildOf} tree, up and down, by entity index. */
public final class Hierarchy {
    private final Store store;
    private final RelationIndex children;

    public Hierarchy(Store store) {
        this.store = store;
        children = store.relations().of(store.childOf().type())[0];
    }

    /** The index of the parent, or -1 if there is none or no live entity has this index. */
    public int parentOf(int index) {
        long entity = store.entities().aliveAt(index);
        long parent = entity == 0 ? 0 : store.parentOf(entity);
        return parent == 0 ? -1 : (int) parent;
    }

    /** Appends the indices of an entity's children, in no useful order. */
    public void addChildren(int index, LongList out) {
        for (int child = children.firstHolder(index); child != RelationIndex.NONE; child = children.nextHolder(child)) {
            out.add(child);
        }
    }
}
