package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import dev.mecs.runtime.internal.sorting.SortedIds;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.Parameter;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that match a filter in the order of an {@code @OrderBy}. */
public final class OrderIndex extends RowIndex {
    private final SortKey key;
    private SortedIds ids = new SortedIds();
    private PairList sorted = ids.sort();
    private long[] listed = ResultStack.fixed(0);

    /** The values are null if the order is that of the entities' indices. */
    OrderIndex(Indexes owner, TableFilter filter, @Nullable ColumnSet values, Parameter.Order order) {
        super(owner, filter, values);
        key = new SortKey(values, order);
    }

    int size() {
        return sorted.size();
    }

    int id(int place) {
        return sorted.id(place);
    }

    /** Replaces a list's contents with the ids in order. */
    public void listIds(IdList out) {
        out.clear();
        for (int place = 0; place < size(); place++) {
            out.add(id(place));
        }
    }

    /** The locations in order, as an array of results that all threads share until the next change. */
    public long[] locations() {
        return listed;
    }

    @Override
    void clear() {
        ids = new SortedIds();
        sorted = ids.sort();
        listed = ResultStack.fixed(0);
    }

    @Override
    void update(IdList changed) {
        for (int i = 0; i < changed.size(); i++) {
            int id = changed.get(i);
            ids.set(id, key.of(location(id), rank(id)), rank(id));
        }
    }

    @Override
    void removeId(int id) {
        ids.remove(id);
    }

    @Override
    void commit() {
        sorted = ids.sort();
        listed = ResultStack.resizeFixed(listed, sorted.size());
        for (int place = 0; place < sorted.size(); place++) {
            listed[ResultStack.HEADER + place] = location(sorted.id(place));
        }
    }
}
