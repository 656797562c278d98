package dev.mecs.runtime.internal.sorting;

import java.util.Arrays;

/**
 * A list of ids that sorts by a key, and then by a <i>rank</i>, such as an entity's index. A <i>tag</i> is a rank and
 * an id in one number.
 *
 * <p>The JDK sorts no two arrays together, and allocates for input that is nearly sorted, which here is the usual case.
 * This is a merge sort that leaves alone whatever is already in place.
 */
public final class PairList {
    private static final int INSERTION_SORT_LIMIT = 48;

    long[] keys = {};
    long[] tags = {};
    int size;
    private long[] spareKeys = {};
    private long[] spareTags = {};

    static long tag(int rank, int id) {
        return (long) rank << Integer.SIZE | id;
    }

    public int size() {
        return size;
    }

    public int id(int place) {
        return (int) tags[place];
    }

    public void clear() {
        size = 0;
    }

    public void add(long key, int rank, int id) {
        add(key, tag(rank, id));
    }

    void add(long key, long tag) {
        reserve(1);
        keys[size] = key;
        tags[size++] = tag;
    }

    void reserve(int more) {
        if (more > keys.length - size) {
            long[] moreKeys = Arrays.copyOf(keys, Math.max(size + more, size + size / 2 + 16));
            tags = Arrays.copyOf(tags, moreKeys.length);
            keys = moreKeys;
        }
    }

    public void sort() {
        sort(0, size);
    }

    void sort(int from, int to) {
        if (to - from <= INSERTION_SORT_LIMIT) {
            insertionSort(from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
        merge(from, middle, to);
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long key = keys[next];
            long tag = tags[next];
            int at = next;
            for (; at > from && precedes(key, tag, keys[at - 1], tags[at - 1]); at--) {
                keys[at] = keys[at - 1];
                tags[at] = tags[at - 1];
            }
            keys[at] = key;
            tags[at] = tag;
        }
    }

    private static boolean precedes(long key, long tag, long otherKey, long otherTag) {
        return key <= otherKey && (key != otherKey || tag < otherTag);
    }

    /** Merges two neighbouring sorted ranges. Only the part in which they overlap moves. */
    void merge(int from, int middle, int to) {
        int first = middle;
        while (middle < to && first > from && precedes(keys[middle], tags[middle], keys[first - 1], tags[first - 1])) {
            first--;
        }
        int count = middle - first;
        if (spareKeys.length < count) {
            spareTags = new long[keys.length];
            spareKeys = new long[keys.length];
        }
        System.arraycopy(keys, first, spareKeys, 0, count);
        System.arraycopy(tags, first, spareTags, 0, count);
        for (int left = 0, right = middle, at = first; left < count; at++) {
            if (right < to && precedes(keys[right], tags[right], spareKeys[left], spareTags[left])) {
                keys[at] = keys[right];
                tags[at] = tags[right++];
            } else {
                keys[at] = spareKeys[left];
                tags[at] = spareTags[left++];
            }
        }
    }
}
