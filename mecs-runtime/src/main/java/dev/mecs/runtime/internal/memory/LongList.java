package dev.mecs.runtime.internal.memory;

import java.util.Arrays;

/** A reusable list of unboxed longs. */
public final class LongList {
    private static final long[] EMPTY = {};

    private long[] values = EMPTY;
    private int size;

    public int size() {
        return size;
    }

    public long get(int index) {
        return values[index];
    }

    public void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Math.max(8, size * 2));
        }
        values[size++] = value;
    }

    public void addAll(LongList other) {
        for (int i = 0; i < other.size; i++) {
            add(other.values[i]);
        }
    }

    public long removeLast() {
        return values[--size];
    }

    public void clear() {
        size = 0;
    }

    public long[] toArray() {
        return Arrays.copyOf(values, size);
    }

    public void sort() {
        Arrays.sort(values, 0, size);
    }

    /** Whether a list that is in ascending order has a value. */
    public boolean containsSorted(long value) {
        return Arrays.binarySearch(values, 0, size, value) >= 0;
    }

    public boolean sameAs(LongList other) {
        return Arrays.equals(values, 0, size, other.values, 0, other.size);
    }

    /** Sorts entity handles by index. */
    public void sortHandles() {
        swapHalves();
        sort();
        swapHalves();
    }

    private void swapHalves() {
        for (int i = 0; i < size; i++) {
            values[i] = Long.rotateLeft(values[i], 32);
        }
    }
}
