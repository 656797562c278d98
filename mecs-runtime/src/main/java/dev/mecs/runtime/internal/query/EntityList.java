package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.TableFilter;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/** An immutable list of handles, which holds no object per entity. */
public final class EntityList extends AbstractList<Entity> implements RandomAccess {
    private final long[] handles;
    private final int size;

    public EntityList(long[] handles, int size) {
        this.handles = handles;
        this.size = size;
    }

    /** The handles of the entities that match a filter, in the order of their rows. */
    static LongList matching(Store store, TableFilter filter) {
        LongList handles = new LongList();
        for (Table table : store.tables()) {
            if (!filter.matches(table)) continue;
            for (int row = filter.nextRow(table, 0); row < table.size(); row = filter.nextRow(table, row + 1)) {
                handles.add(store.entityAt(table, row));
            }
        }
        return handles;
    }

    @Override
    public Entity get(int index) {
        return Entity.fromBits(handles[Objects.checkIndex(index, size)]);
    }

    @Override
    public int size() {
        return size;
    }
}
