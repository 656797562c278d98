package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.codec.Hashing;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * A hash table from {@code long} keys to {@code int} values other than 0, with linear probing. A caller finds a key's
 * <i>slot</i>, which is good until the next key is added or removed. Threads may replace values while others read.
 */
final class KeyTable {
    static final int ABSENT = 0;

    private long[] keys = new long[16];
    private AtomicIntegerArray values = new AtomicIntegerArray(keys.length);
    private int size;

    /** The slot that has the key, or else the empty one where it would go. */
    int slotOf(long key) {
        int slot = home(key);
        while (values.getPlain(slot) != ABSENT && keys[slot] != key) {
            slot = after(slot);
        }
        return slot;
    }

    private int home(long key) {
        return (int) Hashing.mix(key) & (keys.length - 1);
    }

    private int after(int slot) {
        return (slot + 1) & (keys.length - 1);
    }

    int get(int slot) {
        return values.getAcquire(slot);
    }

    void replace(int slot, int value) {
        values.setRelease(slot, value);
    }

    /** Fills the empty slot of a key. */
    void add(int slot, long key, int value) {
        keys[slot] = key;
        values.setPlain(slot, value);
        if (++size > keys.length / 2) {
            grow();
        }
    }

    private void grow() {
        long[] oldKeys = keys;
        AtomicIntegerArray oldValues = values;
        values = new AtomicIntegerArray(2 * oldKeys.length);
        keys = new long[2 * oldKeys.length];
        for (int old = 0; old < oldKeys.length; old++) {
            if (oldValues.getPlain(old) != ABSENT) {
                int slot = slotOf(oldKeys[old]);
                keys[slot] = oldKeys[old];
                values.setPlain(slot, oldValues.getPlain(old));
            }
        }
    }

    /** Empties a slot, and moves back the keys that were pushed past it. */
    void remove(int slot) {
        int gap = slot;
        int mask = keys.length - 1;
        for (int next = after(gap); values.getPlain(next) != ABSENT; next = after(next)) {
            if (((next - home(keys[next])) & mask) >= ((next - gap) & mask)) {
                keys[gap] = keys[next];
                values.setPlain(gap, values.getPlain(next));
                gap = next;
            }
        }
        values.setPlain(gap, ABSENT);
        size--;
    }
}
