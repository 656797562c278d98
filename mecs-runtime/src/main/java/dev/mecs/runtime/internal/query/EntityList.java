package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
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

    @Override
    public Entity get(int index) {
        return Entity.fromBits(handles[Objects.checkIndex(index, size)]);
    }

    @Override
    public int size() {
        return size;
    }
}
