package dev.mecs.runtime.internal.sorting;

import java.util.Arrays;

/** A growable list of ids, which are small numbers from 0. */
public final class IdList {
    private int[] ids = {};
    private int size;

    public int size() {
        return size;
    }

    public int get(int place) {
        return ids[place];
    }

    public void add(int id) {
        reserve(1)[size++] = id;
    }

    /** Adds those of the 64 ids from {@code base} on whose bits are set. */
    public void addBits(int base, long bits) {
        int[] list = reserve(Long.SIZE);
        int end = size;
        for (long left = bits; left != 0; left &= left - 1) {
            list[end++] = base + Long.numberOfTrailingZeros(left);
        }
        size = end;
    }

    public int removeLast() {
        return ids[--size];
    }

    public void clear() {
        size = 0;
    }

    /** Makes room for more ids, and gives the array. A caller that fills it then calls {@link #resize}. */
    public int[] reserve(int more) {
        if (more > ids.length - size) {
            ids = Arrays.copyOf(ids, Math.max(size + more, ids.length + ids.length / 2 + 16));
        }
        return ids;
    }

    public void resize(int newSize) {
        size = newSize;
    }
}
