package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.sorting.IdList;
import java.util.Arrays;

/**
 * Lists of rows, of which each row is in at most one. There may be as many lists as rows, so they are no objects but
 * blocks of two shared arrays, and reading a short one touches one cache line.
 *
 * <p>A group is named by where its block begins, which changes when it grows or shrinks. A block's length is a power of
 * two. Its first entry holds that exponent and the group's size, or in a free block the next free one of that length.
 */
final class RowGroups {
    /** No block begins here. */
    static final int NONE = 0;

    private final int[] firstFree = new int[Integer.SIZE];
    private int[] ids = {};
    private int[] locations = {};
    private int used = 1;

    // By id, its entry in a block, or NONE.
    private int[] entries = {};

    /** An empty group. */
    int create() {
        return allocate(1);
    }

    int size(int group) {
        return locations[group];
    }

    private int exponent(int group) {
        return ids[group];
    }

    int id(int group, int place) {
        return ids[group + 1 + place];
    }

    boolean contains(int id) {
        return id < entries.length && entries[id] != NONE;
    }

    int locationOf(int id) {
        return locations[entries[id]];
    }

    /** Fills an empty list. */
    void copyLocations(int group, IdList out) {
        System.arraycopy(locations, group + 1, out.reserve(size(group)), 0, size(group));
        out.resize(size(group));
    }

    void put(int group, int place, int id, int location) {
        entries[id] = group + 1 + place;
        ids[group + 1 + place] = id;
        locations[group + 1 + place] = location;
    }

    /** Adds a row at the end, and gives the group's new name. */
    int add(int group, int id, int location) {
        if (id >= entries.length) {
            entries = Arrays.copyOf(entries, id + id / 2 + 16);
        }
        int target = size(group) + 1 == 1 << exponent(group) ? move(group, exponent(group) + 1) : group;
        put(target, locations[target]++, id, location);
        return target;
    }

    /** Puts the last row in another's place, and gives the group's new name, or {@link #NONE} if it is empty. */
    int remove(int group, int id) {
        int last = --locations[group];
        put(group, entries[id] - group - 1, id(group, last), locations[group + 1 + last]);
        entries[id] = NONE;
        if (last == 0) {
            free(group);
            return NONE;
        }
        return last < 1 << exponent(group) >> 2 ? move(group, exponent(group) - 1) : group;
    }

    private int move(int group, int exponent) {
        int target = allocate(exponent);
        for (int place = 0; place < size(group); place++) {
            put(target, place, id(group, place), locations[group + 1 + place]);
        }
        locations[target] = size(group);
        free(group);
        return target;
    }

    private int allocate(int exponent) {
        int block = firstFree[exponent];
        if (block != NONE) {
            firstFree[exponent] = locations[block];
        } else {
            block = used;
            used = Math.toIntExact(used + (1L << exponent));
            if (used > ids.length) {
                locations = Arrays.copyOf(locations, Math.max(used, ids.length + ids.length / 2));
                ids = Arrays.copyOf(ids, locations.length);
            }
        }
        ids[block] = exponent;
        locations[block] = 0;
        return block;
    }

    private void free(int block) {
        locations[block] = firstFree[exponent(block)];
        firstFree[exponent(block)] = block;
    }
}
