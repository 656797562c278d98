package dev.mecs.runtime.internal.sorting;

import java.util.Arrays;

/**
 * Keeps a set of ids in the order of their keys and ranks. A change is only noted, and {@link #sort} starts from the
 * last order, so it takes about one pass if keys have changed a little.
 */
public final class SortedIds {
    private static final long ABSENT = -1;

    private final PairList sorted = new PairList();

    // Those that are new or have a new rank. They could belong anywhere, so they are sorted apart and merged in.
    private final IdList arrivals = new IdList();

    // By id.
    private long[] keys = {};
    private long[] tags = {};
    private boolean[] arrived = {};
    private boolean changed;

    /** Adds an id, or changes it. */
    public void set(int id, long key, int rank) {
        if (id >= tags.length) {
            grow(id + id / 2 + 16);
        }
        long tag = PairList.tag(rank, id);
        if (tags[id] != tag && !arrived[id]) {
            arrived[id] = true;
            arrivals.add(id);
        }
        changed |= tags[id] != tag || keys[id] != key;
        keys[id] = key;
        tags[id] = tag;
    }

    private void grow(int capacity) {
        int before = tags.length;
        keys = Arrays.copyOf(keys, capacity);
        arrived = Arrays.copyOf(arrived, capacity);
        tags = Arrays.copyOf(tags, capacity);
        Arrays.fill(tags, before, capacity, ABSENT);
    }

    public void remove(int id) {
        tags[id] = ABSENT;
        changed = true;
    }

    /** The ids in order. Callers do not change the list. */
    public PairList sort() {
        if (changed) {
            int kept = renewKeys();
            // First, so that a full heap cannot leave some arrivals added.
            sorted.reserve(arrivals.size());
            for (int i = 0; i < arrivals.size(); i++) {
                int id = arrivals.get(i);
                arrived[id] = false;
                if (tags[id] != ABSENT) sorted.add(keys[id], tags[id]);
            }
            arrivals.clear();
            sorted.sort(0, kept);
            sorted.sort(kept, sorted.size);
            sorted.merge(0, kept, sorted.size);
            changed = false;
        }
        return sorted;
    }

    /** Gives the last order its present keys, and drops the ids that have left their places. Returns how many stay. */
    private int renewKeys() {
        int kept = 0;
        for (int place = 0; place < sorted.size; place++) {
            int id = sorted.id(place);
            if (tags[id] != ABSENT && !arrived[id]) {
                sorted.keys[kept] = keys[id];
                sorted.tags[kept++] = tags[id];
            }
        }
        sorted.size = kept;
        return kept;
    }
}
