package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.IndexedField;
import java.util.Arrays;

/**
 * Finds the rows that match a filter by the value of an {@code @Indexed} field. The rows with one value are a group, in
 * which a change takes constant time however many they are. A group that has fallen out of the order of entity indices
 * is sorted when it is next searched.
 */
public final class KeyIndex extends RowIndex {
    private final FieldKey field;
    private final PairList sorter = new PairList();
    private RowGroups groups = new RowGroups();

    // By value, its group. That is negated while the group is out of order.
    private KeyTable byValue = new KeyTable();

    // By id.
    private long[] keys = {};
    private int[] ranks = {};

    KeyIndex(Indexes owner, TableFilter filter, ColumnSet values, IndexedField indexed) {
        super(owner, filter, values);
        field = new FieldKey(values, indexed.column(), indexed.type());
    }

    /** Whether a row that has the component has this value now, whatever the index holds. */
    public boolean has(long key, int location) {
        return field.value(location) == key;
    }

    /** Replaces a list's contents with the locations that have a value, in the order of their entities' indices. */
    public void find(long key, IdList locations) {
        locations.clear();
        int slot = byValue.slotOf(key);
        int group = byValue.get(slot);
        if (group != KeyTable.ABSENT) {
            groups.copyLocations(group < 0 ? sort(slot) : group, locations);
        }
    }

    /** No thread reads a group that is out of order, so sorting it disturbs none. */
    private synchronized int sort(int slot) {
        int group = byValue.get(slot);
        if (group < 0) {
            sorter.clear();
            for (int place = 0; place < groups.size(-group); place++) {
                int id = groups.id(-group, place);
                sorter.add(0, ranks[id], id);
            }
            sorter.sort();
            for (int place = 0; place < sorter.size(); place++) {
                groups.put(-group, place, sorter.id(place), location(sorter.id(place)));
            }
            byValue.replace(slot, -group);
        }
        return Math.abs(group);
    }

    @Override
    void clear() {
        groups = new RowGroups();
        byValue = new KeyTable();
        keys = new long[0];
        ranks = new int[0];
    }

    @Override
    void update(IdList ids) {
        for (int i = 0; i < ids.size(); i++) {
            int id = ids.get(i);
            long key = field.value(location(id));
            if (!groups.contains(id)) {
                add(id, key);
            } else if (keys[id] != key || ranks[id] != rank(id) || groups.locationOf(id) != location(id)) {
                removeId(id);
                add(id, key);
            }
        }
    }

    private void add(int id, long key) {
        if (id >= ranks.length) {
            keys = Arrays.copyOf(keys, id + id / 2 + 16);
            ranks = Arrays.copyOf(ranks, keys.length);
        }
        keys[id] = key;
        ranks[id] = rank(id);
        int slot = byValue.slotOf(key);
        int group = byValue.get(slot);
        if (group == KeyTable.ABSENT) {
            byValue.add(slot, key, groups.add(groups.create(), id, location(id)));
        } else {
            boolean inOrder = group > 0 && ranks[groups.id(group, groups.size(group) - 1)] < ranks[id];
            int grown = groups.add(Math.abs(group), id, location(id));
            byValue.replace(slot, inOrder ? grown : -grown);
        }
    }

    @Override
    void removeId(int id) {
        int slot = byValue.slotOf(keys[id]);
        int rest = groups.remove(Math.abs(byValue.get(slot)), id);
        if (rest == RowGroups.NONE) {
            byValue.remove(slot);
        } else {
            byValue.replace(slot, -rest);
        }
    }

    @Override
    void commit() {
        // Each change has been made in full.
    }
}
