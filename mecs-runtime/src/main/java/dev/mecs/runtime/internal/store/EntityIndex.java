package dev.mecs.runtime.internal.store;

import java.util.Arrays;

/**
 * Hands out entity handles and knows where each live entity's row is.
 *
 * <p>A slot is a generation and a location. A free slot holds its next generation and, as a negative location, the next
 * free slot. A slot whose generations have run out joins no list, so its handles never come alive again.
 */
public final class EntityIndex {
    /** The location of an entity that is not alive. Every negative number means the same. */
    public static final int DEAD = -1;

    public static final int MAX_ENTITIES = 1 << 30;
    private static final long GENERATION = 0xFFFFFFFFL << 32;
    private static final int NO_SLOT = -1;

    private final int lastGeneration;
    private long[] slots = new long[16];
    private int used;
    private int firstFree = NO_SLOT;
    private int alive;
    private int retired;

    EntityIndex(int lastGeneration) {
        this.lastGeneration = lastGeneration;
    }

    public int size() {
        return alive;
    }

    /** One more than the highest index so far. */
    public int indexLimit() {
        return used;
    }

    /** The entity's location, or a negative number if it is not alive. */
    public int locate(long entity) {
        int index = (int) entity;
        if (index < 0 || index >= used) {
            return DEAD;
        }
        long slot = slots[index];
        return ((slot ^ entity) & GENERATION) == 0 ? (int) slot : DEAD;
    }

    /** The handle of the live entity with this index. */
    public long handle(int index) {
        return (slots[index] & GENERATION) | index;
    }

    void checkRoom(int more) {
        if (more > MAX_ENTITIES - alive - retired) {
            throw new IllegalStateException("A simulation holds at most " + MAX_ENTITIES + " entities. Spawn fewer.");
        }
    }

    /** Makes room for more entities, so that creating them cannot fail halfway. */
    void reserve(int more) {
        int needed = alive + retired + more;
        if (needed > slots.length) {
            slots = Arrays.copyOf(slots, Math.max(needed, used + (used >> 2) + 16));
        }
    }

    long create(int location) {
        int index = firstFree;
        if (index != NO_SLOT) {
            firstFree = ~(int) slots[index] - 1;
        } else {
            reserve(1);
            index = used++;
            slots[index] = 1L << 32;
        }
        alive++;
        relocate(index, location);
        return handle(index);
    }

    void relocate(int index, int location) {
        slots[index] = (slots[index] & GENERATION) | Integer.toUnsignedLong(location);
    }

    void release(int index) {
        alive--;
        if ((int) (slots[index] >>> 32) == lastGeneration) {
            relocate(index, DEAD);
            retired++;
        } else {
            slots[index] += 1L << 32;
            relocate(index, ~(firstFree + 1));
            firstFree = index;
        }
    }

    int[] generations() {
        int[] generations = new int[used];
        for (int index = 0; index < generations.length; index++) {
            generations[index] = (int) (slots[index] >>> 32);
        }
        return generations;
    }

    int[] freeIndices() {
        int[] free = new int[used - alive - retired];
        int index = firstFree;
        for (int i = 0; i < free.length; i++) {
            free[i] = index;
            index = ~(int) slots[index] - 1;
        }
        return free;
    }

    /** Takes an image's slots. The caller then calls {@link #place} for every row. */
    void restore(StoreImage image, int living) {
        int[] generations = image.generations();
        if (generations.length > slots.length) {
            slots = new long[generations.length];
        }
        used = generations.length;
        alive = living;
        retired = used - alive - image.free().length;
        for (int index = 0; retired > 0 && index < used; index++) {
            slots[index] = (long) generations[index] << 32 | Integer.toUnsignedLong(DEAD);
        }
        firstFree = NO_SLOT;
        for (int i = image.free().length - 1; i >= 0; i--) {
            int index = image.free()[i];
            slots[index] = (long) generations[index] << 32 | Integer.toUnsignedLong(~(firstFree + 1));
            firstFree = index;
        }
    }

    /** Points a chunk's entities at the rows from a location on. */
    void place(byte[] chunk, int rows, int location, int[] generations) {
        for (int row = 0; row < rows; row++) {
            int index = TableImage.entityIndex(chunk, row);
            slots[index] = (long) generations[index] << 32 | (location + row);
        }
    }
}
