package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.sorting.IdList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which entities' records of one type have changed over some ticks, and the distance that each lane has moved.
 *
 * <p>Between two deltas a distance has a sign, and is the new code less the old. Over several deltas the magnitudes add
 * up, so a lane that changed and changed back keeps a distance, and no delta's code is farther than that from the last.
 */
public final class LaneChanges {
    /** A sum of distances stops at this, which takes all 32 bits to send. */
    private static final long FAR = 1L << 30;

    private final int lanes;
    private final RowSet entities = new RowSet();
    // By block of 64 indices, an array of codes that holds distances. Only the slots of changed entities mean anything.
    private int[] @Nullable [] blocks = new int[1][];
    private final IdList usedBlocks = new IdList();
    private final ArrayDeque<int[]> spare = new ArrayDeque<>();

    public LaneChanges(int lanes) {
        this.lanes = lanes;
    }

    /** By entity index. A singleton is under 0. Callers do not change the set. */
    public RowSet entities() {
        return entities;
    }

    /** The distances of the 64 entities around an index. */
    public int[] distances(int index) {
        int number = index >>> RecordLanes.SHIFT;
        int[] block = number < blocks.length ? blocks[number] : null;
        return block != null ? block : addBlock(number);
    }

    private int[] addBlock(int number) {
        if (number >= blocks.length) {
            blocks = Arrays.copyOf(blocks, number + number / 2 + 1);
        }
        int[] block = spare.isEmpty() ? new int[lanes * RecordLanes.SLOTS] : spare.removeLast();
        usedBlocks.add(number);
        blocks[number] = block;
        return block;
    }

    public void clear() {
        entities.clear();
        while (usedBlocks.size() > 0) {
            releaseLastBlock();
        }
    }

    private void releaseLastBlock() {
        int number = usedBlocks.removeLast();
        spare.addLast(Objects.requireNonNull(blocks[number]));
        blocks[number] = null;
    }

    /**
     * Replaces the codes of neighbouring entities in one block, none of which is listed yet, and lists those that
     * differ.
     *
     * @param fresh the new codes, from {@code freshSlot} on
     * @return whether any differed
     */
    public boolean replace(int index, int count, int[] codes, int[] fresh, int freshSlot) {
        int first = index & (RecordLanes.SLOTS - 1);
        int[] distances = distances(index);
        long differing = 0;
        long all = Subsets.first(count) << first;
        for (int from = first; from < codes.length; from += RecordLanes.SLOTS) {
            int unmoved = count == RecordLanes.SLOTS
                    ? measureBlock(from, codes, fresh, distances)
                    : measure(from, count, codes, fresh, from - first + freshSlot, distances);
            System.arraycopy(fresh, from - first + freshSlot, codes, from, count);
            if (unmoved >= 0) {
                differing = all;
            }
            for (int i = 0; differing != all && i < count; i++) {
                differing |= (long) ((distances[from + i] | -distances[from + i]) >>> 31) << (first + i);
            }
        }
        list(index, differing);
        return differing != 0;
    }

    /** Fills in the distances of one lane. The result is negative if any is 0. */
    private static int measure(int from, int count, int[] codes, int[] fresh, int freshFrom, int[] distances) {
        int unmoved = 0;
        for (int i = 0; i < count; i++) {
            int distance = fresh[freshFrom + i] - codes[from + i];
            distances[from + i] = distance;
            unmoved |= Math.abs(distance) - 1;
        }
        return unmoved;
    }

    /** The JIT vectorises this loop, whose length it knows and whose arrays all have the same index. */
    private static int measureBlock(int from, int[] codes, int[] fresh, int[] distances) {
        return measure(from, RecordLanes.SLOTS, codes, fresh, from, distances);
    }

    /** Like {@link #replace}, for one entity. */
    public boolean replaceOne(int index, int[] codes, int[] fresh, int freshSlot) {
        int[] distances = distances(index);
        int slot = index & (RecordLanes.SLOTS - 1);
        int any = 0;
        for (int lane = 0; lane < codes.length; lane = RecordLanes.nextLane(lane)) {
            int code = fresh[lane + freshSlot];
            int distance = code - codes[lane + slot];
            distances[lane + slot] = distance;
            codes[lane + slot] = code;
            any |= distance;
        }
        list(index, any == 0 ? 0 : 1L << index);
        return any != 0;
    }

    private void list(int index, long differing) {
        if (entities.word(index) != 0) {
            entities.addWordUnsummarised(index, differing);
        } else if (differing != 0) {
            entities.includeWord(index, differing);
        } else {
            // The block was taken just now, for nothing.
            releaseLastBlock();
        }
    }

    /**
     * Gives distances of 0 to some entities from {@code base} on, which are not listed, so that they can be sent too.
     */
    public void zero(int base, long unlisted) {
        int[] distances = distances(base);
        for (long left = unlisted; left != 0; left &= left - 1) {
            for (int at = Long.numberOfTrailingZeros(left); at < distances.length; at = RecordLanes.nextLane(at)) {
                distances[at] = 0;
            }
        }
    }

    /** Adds the changes that other deltas held. */
    public void addAll(LaneChanges other) {
        for (int i = 0; i < other.usedBlocks.size(); i++) {
            add(other, other.usedBlocks.get(i) * RecordLanes.SLOTS, -1, false);
        }
    }

    /** Adds later changes for the same delta, for those of the 64 entities from {@code base} on whose bits are set. */
    public void append(LaneChanges later, int base, long wanted) {
        add(later, base, wanted, true);
    }

    private void add(LaneChanges other, int base, long wanted, boolean signed) {
        long added = other.entities.word(base) & wanted;
        if (added == 0) {
            return;
        }
        int[] from = other.distances(base);
        int[] to = distances(base);
        long known = entities.word(base);
        entities.includeWord(base, added);
        if (known == 0 && Long.bitCount(added) > RecordLanes.SLOTS / 8) {
            System.arraycopy(from, 0, to, 0, to.length);
        } else if ((added & known) == -1 && signed) {
            for (int at = 0; at < to.length; at++) to[at] += from[at];
        } else if ((added & known) == -1) {
            for (int at = 0; at < to.length; at++) to[at] = sum(to[at], from[at]);
        } else {
            for (long left = added; left != 0; left &= left - 1) {
                int slot = Long.numberOfTrailingZeros(left);
                int kept = -((int) (known >>> slot) & 1);
                for (int at = slot; at < to.length; at = RecordLanes.nextLane(at)) {
                    to[at] = signed ? (to[at] & kept) + from[at] : sum(to[at] & kept, from[at]);
                }
            }
        }
    }

    /** Codes wrap around, so a magnitude is at most 2^31. */
    private static int sum(int distance, int other) {
        return (int) Math.min(FAR, Math.abs((long) distance) + Math.abs((long) other));
    }
}
