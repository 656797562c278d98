package dev.mecs.runtime.internal.change;

import dev.mecs.runtime.internal.codec.Hashing;
import java.util.Arrays;

/**
 * Remembers which entity was in a row before each change of it, during one call. It is a hash table from a row to its
 * entries, newest first, and reuses its arrays.
 */
public final class RowJournal {
    private static final int NONE = -1;

    // By entry, in the order of their stamps.
    private long[] rows = {};
    private long[] stamps = {};
    private long[] entities = {};
    private int[] olderInBucket = {};
    private int size;

    // One more than the newest entry of each bucket.
    private int[] buckets = new int[1];

    public void clear() {
        while (size > 0) {
            buckets[bucketOf(rows[--size])] = 0;
        }
    }

    public void add(long stamp, long row, long entity) {
        if (size == rows.length) {
            grow();
        }
        rows[size] = row;
        stamps[size] = stamp;
        entities[size] = entity;
        link(size++);
    }

    private void link(int entry) {
        olderInBucket[entry] = buckets[bucketOf(rows[entry])] - 1;
        buckets[bucketOf(rows[entry])] = entry + 1;
    }

    private void grow() {
        int capacity = Math.max(8, size * 2);
        rows = Arrays.copyOf(rows, capacity);
        stamps = Arrays.copyOf(stamps, capacity);
        entities = Arrays.copyOf(entities, capacity);
        olderInBucket = new int[capacity];
        buckets = new int[capacity];
        for (int entry = 0; entry < size; entry++) {
            link(entry);
        }
    }

    private int bucketOf(long row) {
        return (int) Hashing.mix(row) & (buckets.length - 1);
    }

    /** A row's oldest entry from that stamp on, or a negative number if it has not changed since. */
    public int firstSince(long stamp, long row) {
        int found = NONE;
        for (int entry = buckets[bucketOf(row)] - 1; entry != NONE && stamps[entry] >= stamp; ) {
            if (rows[entry] == row) found = entry;
            entry = olderInBucket[entry];
        }
        return found;
    }

    public long entity(int entry) {
        return entities[entry];
    }
}
