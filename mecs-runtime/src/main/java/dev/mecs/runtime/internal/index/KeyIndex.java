package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.IndexedField;
import java.util.Arrays;

/**
 * Finds the rows that match a filter by the value of an {@code @Indexed} field. The rows with one value are a ring of
 * links, so a change takes constant time however many share it. A ring that has fallen out of the order of entity
 * indices is sorted when it is next searched.
 */
public final class KeyIndex extends RowIndex {
    private static final int UNLINKED = -1;

    private final FieldKey field;
    private final PairList sorter = new PairList();

    // By value, one more than the first id of its ring. It is negated while the ring is out of order.
    private KeyTable rings = new KeyTable();

    // By id.
    private long[] keys = {};
    private int[] ranks = {};
    private int[] next = {};
    private int[] previous = {};

    KeyIndex(Indexes owner, TableFilter filter, ColumnSet values, IndexedField indexed) {
        super(owner, filter, values);
        field = new FieldKey(values, indexed.column(), indexed.type());
    }

    /** Whether a row that has the component has this value now, whatever the index holds. */
    public boolean has(long key, int location) {
        return field.value(location) == key;
    }

    /** Replaces a list's contents with the rows that have a value, in the order of their entities' indices. */
    public void find(long key, IdList found) {
        found.clear();
        int slot = rings.slotOf(key);
        int ring = rings.get(slot);
        if (ring != KeyTable.ABSENT) {
            int first = firstOf(ring < 0 ? sort(slot) : ring);
            int id = first;
            do {
                found.add(id);
                id = next[id];
            } while (id != first);
        }
    }

    private static int firstOf(int ring) {
        return Math.abs(ring) - 1;
    }

    /** No thread walks a ring that is out of order, so relinking it disturbs none. */
    private synchronized int sort(int slot) {
        if (rings.get(slot) < 0) {
            int first = firstOf(rings.get(slot));
            sorter.clear();
            for (int id = first; id != first || sorter.size() == 0; id = next[id]) {
                sorter.add(0, ranks[id], id);
            }
            sorter.sort();
            for (int i = 0, before = sorter.id(sorter.size() - 1); i < sorter.size(); before = sorter.id(i++)) {
                join(before, sorter.id(i));
            }
            rings.replace(slot, sorter.id(0) + 1);
        }
        return rings.get(slot);
    }

    private void join(int before, int after) {
        next[before] = after;
        previous[after] = before;
    }

    @Override
    void clear() {
        rings = new KeyTable();
        keys = new long[0];
        ranks = new int[0];
        next = new int[0];
        previous = new int[0];
    }

    @Override
    void update(IdList ids) {
        for (int i = 0; i < ids.size(); i++) {
            int id = ids.get(i);
            if (id >= next.length) {
                grow(id + id / 2 + 16);
            }
            long key = field.value(location(id));
            if (next[id] == UNLINKED || keys[id] != key || ranks[id] != rank(id)) {
                if (next[id] != UNLINKED) removeId(id);
                link(id, key);
            }
        }
    }

    private void grow(int capacity) {
        int before = next.length;
        keys = Arrays.copyOf(keys, capacity);
        ranks = Arrays.copyOf(ranks, capacity);
        previous = Arrays.copyOf(previous, capacity);
        next = Arrays.copyOf(next, capacity);
        Arrays.fill(next, before, capacity, UNLINKED);
    }

    private void link(int id, long key) {
        keys[id] = key;
        ranks[id] = rank(id);
        int slot = rings.slotOf(key);
        int ring = rings.get(slot);
        if (ring == KeyTable.ABSENT) {
            join(id, id);
            rings.add(slot, key, id + 1);
            return;
        }
        int last = previous[firstOf(ring)];
        join(last, id);
        join(id, firstOf(ring));
        if (ranks[id] <= ranks[last]) {
            rings.replace(slot, -Math.abs(ring));
        }
    }

    @Override
    void removeId(int id) {
        int slot = rings.slotOf(keys[id]);
        int ring = rings.get(slot);
        if (next[id] == id) {
            rings.remove(slot);
        } else {
            join(previous[id], next[id]);
            if (firstOf(ring) == id) rings.replace(slot, Integer.signum(ring) * (next[id] + 1));
        }
        next[id] = UNLINKED;
    }

    @Override
    void commit() {
        // Each change has been made in full.
    }
}
