package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.memory.Heap;
import java.util.Arrays;

/**
 * Hands out entity handles and knows where each live entity's row is.
 *
 * <p>A slot is a generation and a location. A free slot holds its next generation and, as a negative location, the next
 * free slot. A slot whose generations have run out joins no list, so its handles never come alive again.
 *
 * <p>In a simulation a slot's number is its entity's index. In a view the even slots follow the simulation's indices,
 * and the odd ones are handed out here, for the view's own entities, whose indices are negative.
 */
public final class EntityIndex {
    /** The location of an entity that is not alive. Every negative number means the same. */
    private static final int DEAD = -1;

    public static final int MAX_ENTITIES = 1 << 30;
    private static final long GENERATION = 0xFFFFFFFFL << 32;
    private static final long UNUSED = Integer.toUnsignedLong(DEAD);
    private static final int NO_SLOT = -1;

    private final int lastGeneration;
    private final int shift;
    // Those from used on are all UNUSED, so that a lookup needs no bound but the array's.
    private long[] slots = {};
    private int used;
    private int nextOwn;
    private int firstFree = NO_SLOT;
    private int alive;
    private int retired;

    EntityIndex(int lastGeneration, boolean ofView) {
        this.lastGeneration = lastGeneration;
        shift = ofView ? 1 : 0;
        nextOwn = shift;
    }

    /** The slot of a handle. It is negative, or past the limit, for one that cannot be alive. */
    public int slotOf(long entity) {
        int index = (int) entity;
        return shift == 0 ? index : index << 1 ^ index >> 31;
    }

    public int size() {
        return alive;
    }

    /** One more than the highest slot so far. */
    public int slotLimit() {
        return used;
    }

    /** The entity's location, or a negative number if it is not alive. */
    public int locate(long entity) {
        int number = slotOf(entity);
        if (number < 0 || number >= slots.length) {
            return DEAD;
        }
        // Only the location is left if the generation is the same, so one comparison does for both. The mask
        // tells the JIT that the caller's test of the sign is the same one.
        long location = slots[number] ^ (entity & GENERATION);
        return location >>> (Integer.SIZE - 1) == 0 ? (int) location & Integer.MAX_VALUE : DEAD;
    }

    /** The location of the live entity with an index that the simulation gave, or a negative number. */
    public int locateIndex(int index) {
        return index << shift < used ? (int) slots[index << shift] : DEAD;
    }

    /** The handle of the live entity with an index that the simulation gave, or 0. */
    public long aliveAt(int index) {
        return locateIndex(index) < 0 ? 0 : handle(index << shift);
    }

    /** The handle of the live entity in this slot. */
    public long handle(int slot) {
        return (slots[slot] & GENERATION) | Integer.toUnsignedLong(shift == 0 ? slot : slot >>> 1 ^ -(slot & 1));
    }

    /** Whether the slot follows an index of the simulation, in a view. */
    public boolean isMirrored(int slot) {
        return (~slot & shift) != 0;
    }

    /** Refuses more entities than a store can hold. */
    public void checkSpace(int more) {
        if (more > MAX_ENTITIES - alive - retired) {
            throw new IllegalStateException("A simulation holds at most " + MAX_ENTITIES + " entities. Spawn fewer.");
        }
    }

    /** Whether that many more entities need no {@link #reserve}. */
    boolean hasSpace(int more) {
        return slotsFor(more) <= slots.length;
    }

    /** Makes room for more entities, so that creating them cannot fail halfway. */
    public void reserve(int more) {
        growTo(slotsFor(more));
    }

    private int slotsFor(int more) {
        return shift == 0 ? alive + retired + more : nextOwn + 2 * more;
    }

    void growTo(int needed) {
        if (needed > slots.length) {
            try {
                slots = Arrays.copyOf(slots, Math.max(needed, used + (used >> 2) + 16));
                Arrays.fill(slots, used, slots.length, UNUSED);
            } catch (OutOfMemoryError full) {
                throw Heap.noSpaceFor(needed + " entities", full);
            }
        }
    }

    /** Gives the new entity's slot. */
    int create(int location) {
        int index = firstFree;
        if (index != NO_SLOT) {
            firstFree = ~(int) slots[index] - 1;
        } else {
            index = nextOwn;
            useUpTo(index);
            nextOwn += 1 << shift;
            slots[index] = 1L << 32;
        }
        alive++;
        relocate(index, location);
        return index;
    }

    /** In a view, makes the simulation's handle alive. Its slot must be empty. */
    void mirror(long entity, int location) {
        int slot = slotOf(entity);
        useUpTo(slot);
        slots[slot] = (entity & GENERATION) | location;
        alive++;
    }

    /** In a view, gives a row a handle of the simulation's, whose slot must be empty. */
    public void rename(Page page, int row, long entity) {
        release(page.entitySlot(row));
        mirror(entity, page.location(row));
        page.entitySlot(row, slotOf(entity));
    }

    private void useUpTo(int slot) {
        growTo(slot + 1);
        used = Math.max(used, slot + 1);
    }

    private void setUsed(int count) {
        if (count < used) Arrays.fill(slots, count, used, UNUSED);
        used = count;
    }

    void relocate(int index, int location) {
        slots[index] = (slots[index] & GENERATION) | Integer.toUnsignedLong(location);
    }

    void release(int index) {
        alive--;
        if (isMirrored(index)) {
            relocate(index, DEAD);
        } else if ((int) (slots[index] >>> 32) == lastGeneration) {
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
        // A view's free list has only its own slots, so it must be counted.
        int count = shift == 0 ? used - alive - retired : 0;
        for (int slot = firstFree; shift != 0 && slot != NO_SLOT; slot = ~(int) slots[slot] - 1) count++;
        int[] free = new int[count];
        int index = firstFree;
        for (int i = 0; i < free.length; i++) {
            free[i] = index;
            index = ~(int) slots[index] - 1;
        }
        return free;
    }

    /** Takes the slots of a saved store, for which it has grown. The caller then calls {@link #place} for every row. */
    void restore(StoreData data, int living) {
        int[] generations = data.generations();

        setUsed(generations.length);
        nextOwn = used | shift;
        alive = living;
        retired = used - alive - data.free().length;
        for (int index = 0; retired > 0 && index < used; index++) {
            slots[index] = (long) generations[index] << 32 | Integer.toUnsignedLong(DEAD);
        }
        // In a view, those were mostly the simulation's slots that it has no entity for.
        if (shift != 0) retired = 0;
        firstFree = NO_SLOT;
        for (int i = data.free().length - 1; i >= 0; i--) {
            int index = data.free()[i];
            slots[index] = (long) generations[index] << 32 | Integer.toUnsignedLong(~(firstFree + 1));
            firstFree = index;
        }
    }

    /** Points a chunk's entities at the rows from a location on. */
    void place(byte[] chunk, int rows, int location, int[] generations) {
        for (int row = 0; row < rows; row++) {
            int index = TableData.entityIndex(chunk, row);
            slots[index] = (long) generations[index] << 32 | (location + row);
        }
    }

    /**
     * A simulation's slots as they were at a checkpoint. A slot that has changed since is in a row that has changed, at
     * the head of the free list, or retired. So the index need not report anything.
     */
    public final class Kept {
        private long[] keptSlots = {};
        private int keptUsed;
        private int keptFirstFree = NO_SLOT;
        private int keptAlive;
        private int keptRetired;

        /** Whether a slot has been retired since, which only a look at every slot finds. */
        public boolean missesSlots() {
            return retired != keptRetired;
        }

        /** Keeps the free slots and the counts. The caller then calls {@link #keep} for each row that has changed. */
        public void keepFree() {
            if (keptSlots.length < used) {
                keptSlots = Arrays.copyOf(keptSlots, slots.length);
            }
            if (missesSlots()) {
                System.arraycopy(slots, 0, keptSlots, 0, used);
            }
            for (int slot = firstFree; isNewlyFree(slot); slot = ~(int) slots[slot] - 1) {
                keptSlots[slot] = slots[slot];
            }
            keptUsed = used;
            keptFirstFree = firstFree;
            keptAlive = alive;
            keptRetired = retired;
        }

        // The list is a stack, and each release raises the generation. So all after an unchanged slot is unchanged.
        private boolean isNewlyFree(int slot) {
            return slot != NO_SLOT && (slot >= keptUsed || slots[slot] != keptSlots[slot]);
        }

        public void keep(int slot) {
            keptSlots[slot] = slots[slot];
        }

        /** Puts back the free slots and the counts. The caller then calls {@link #goBack} for each changed row. */
        public void goBackFree() {
            int slot = firstFree;
            while (isNewlyFree(slot)) {
                int next = ~(int) slots[slot] - 1;
                goBack(slot);
                slot = next;
            }
            goBackCounts();
        }

        /** Puts back every slot. The caller then calls {@link #place} for every row. */
        public void goBackAll() {
            System.arraycopy(keptSlots, 0, slots, 0, keptUsed);
            goBackCounts();
        }

        private void goBackCounts() {
            setUsed(keptUsed);
            nextOwn = keptUsed;
            firstFree = keptFirstFree;
            alive = keptAlive;
            retired = keptRetired;
        }

        /** Puts back a slot. If it was alive it needs {@link #place} too, since its page may have another id now. */
        public void goBack(int slot) {
            if (slot < keptUsed) slots[slot] = keptSlots[slot];
        }

        public void place(int slot, int location) {
            relocate(slot, location);
        }
    }
}
