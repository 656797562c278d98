package dev.mecs.runtime.internal.codec;

import java.util.Arrays;

/**
 * A map from numbers to numbers that keeps its order of insertion, and allocates nothing once it has grown. Only
 * {@link #clear} removes.
 */
public final class LongMap {
    private long[] keys = new long[8];
    private long[] values = new long[8];
    // Open addressing, at most half full. A cell holds an entry's place plus one.
    private int[] table = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public long key(int place) {
        return keys[place];
    }

    public long value(int place) {
        return values[place];
    }

    public boolean contains(long key) {
        return table[cellOf(key)] != 0;
    }

    /** The value, or 0 if there is none. */
    public long get(long key) {
        int found = table[cellOf(key)];
        return found == 0 ? 0 : values[found - 1];
    }

    public void put(long key, long value) {
        if (size == keys.length) grow();
        int cell = cellOf(key);
        if (table[cell] == 0) {
            keys[size] = key;
            table[cell] = ++size;
        }
        values[table[cell] - 1] = value;
    }

    public void putAll(LongMap other) {
        for (int place = 0; place < other.size; place++) put(other.keys[place], other.values[place]);
    }

    /** Takes the entries of another map, and leaves that empty. */
    public void takeFrom(LongMap other) {
        clear();
        putAll(other);
        other.clear();
    }

    public void writeTo(ByteWriter out) {
        out.varint(size);
        for (int place = 0; place < size; place++) {
            out.fixed(Long.BYTES, keys[place]);
            out.fixed(Long.BYTES, values[place]);
        }
    }

    /** Adds the entries that {@link #writeTo} wrote. */
    public void readFrom(ByteReader in) {
        for (int left = in.count(); left > 0; left--) put(in.fixed(Long.BYTES), in.fixed(Long.BYTES));
    }

    public void clear() {
        if (size > 0) Arrays.fill(table, 0);
        size = 0;
    }

    private int cellOf(long key) {
        int cell = (int) Hashing.mix(key) & (table.length - 1);
        while (table[cell] != 0 && keys[table[cell] - 1] != key) cell = (cell + 1) & (table.length - 1);
        return cell;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
        table = new int[4 * size];
        for (int place = 0; place < size; place++) table[cellOf(keys[place])] = place + 1;
    }
}
