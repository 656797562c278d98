package dev.mecs.runtime.internal.timer;

import dev.mecs.runtime.internal.memory.LongList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The deadlines of one component type, by entity slot. A deadline is the number of the tick that starts by removing the
 * component.
 *
 * <p>They lie in blocks, under a tree whose nodes each hold a lower bound of the deadlines below. A tick in which
 * nothing is due reads only the root. Changing a deadline overwrites it, so a renewed timer leaves nothing behind, and
 * a bound that has become too low is corrected when its tick comes. The due slots are found in ascending order,
 * whatever order they were set in.
 */
final class Deadlines {
    /** Stands for no timer. It is later than any tick. */
    static final long NONE = Long.MAX_VALUE;

    private static final int SHIFT = 5;
    private static final int WIDTH = 1 << SHIFT;

    /** Enough for every slot that an int can number. */
    private static final int LEVELS = 6;

    private static final class Block {
        final long[] deadlines = filled(new long[0], WIDTH);
        // The deadlines at the checkpoint. They are valid while the block is listed as changed.
        long @Nullable [] kept;
        boolean changed;
    }

    /** Hears of a slot. */
    interface SlotAction {
        void accept(int slot);
    }

    // Level 0 has a bound for each block, and each further level one for every WIDTH nodes of the level below.
    private final long[][] bounds = new long[LEVELS][0];
    private final LongList changedBlocks = new LongList();
    private @Nullable Block[] blocks = {};
    // The lowest level that has a single node.
    private int top;
    private boolean keeping;

    long get(int slot) {
        Block block = slot >>> SHIFT < blocks.length ? blocks[slot >>> SHIFT] : null;
        return block == null ? NONE : block.deadlines[slot & (WIDTH - 1)];
    }

    void put(int slot, long deadline) {
        int number = slot >>> SHIFT;
        Block known = number < blocks.length ? blocks[number] : null;
        Block block = known != null ? known : addBlock(number);
        if (keeping && !block.changed) {
            long[] kept = block.kept != null ? block.kept : new long[WIDTH];
            System.arraycopy(block.deadlines, 0, kept, 0, WIDTH);
            block.kept = kept;
            changedBlocks.add(number);
            block.changed = true;
        }
        block.deadlines[slot & (WIDTH - 1)] = deadline;
        lowerBounds(number, deadline);
    }

    private void lowerBounds(int block, long deadline) {
        for (int level = 0, node = block; level <= top && bounds[level][node] > deadline; level++, node >>>= SHIFT) {
            bounds[level][node] = deadline;
        }
    }

    private Block addBlock(int number) {
        if (number >= blocks.length) {
            grow(number + 1 + number / 4);
        }
        Block block = new Block();
        blocks[number] = block;
        return block;
    }

    private void grow(int blockCount) {
        long soonest = soonest();
        int level = 0;
        for (int nodes = blockCount; ; nodes = (nodes + WIDTH - 1) >>> SHIFT, level++) {
            bounds[level] = filled(bounds[level], nodes);
            if (level > top) bounds[level][0] = soonest;
            if (nodes == 1) break;
        }
        blocks = Arrays.copyOf(blocks, blockCount);
        top = level;
    }

    private static long[] filled(long[] old, int length) {
        long[] longer = Arrays.copyOf(old, Math.max(length, old.length));
        Arrays.fill(longer, old.length, longer.length, NONE);
        return longer;
    }

    /** No deadline is before this tick. */
    long soonest() {
        return blocks.length == 0 ? NONE : bounds[top][0];
    }

    /**
     * Gives each slot whose deadline is this tick or earlier to the action, which must set it to {@link #NONE} and
     * change no other.
     */
    void forEachDue(long tick, SlotAction action) {
        if (soonest() <= tick) {
            visit(top, 0, tick, action);
        }
    }

    private void visit(int level, int node, long tick, SlotAction action) {
        long soonest = NONE;
        if (level == 0) {
            Block block = blocks[node];
            for (int i = 0; block != null && i < WIDTH; i++) {
                if (block.deadlines[i] <= tick) action.accept(node << SHIFT | i);
                soonest = Math.min(soonest, block.deadlines[i]);
            }
        } else {
            long[] below = bounds[level - 1];
            for (int child = node << SHIFT; child < Math.min(below.length, (node + 1) << SHIFT); child++) {
                if (below[child] <= tick) visit(level - 1, child, tick, action);
                soonest = Math.min(soonest, below[child]);
            }
        }
        bounds[level][node] = soonest;
    }

    /** Gives each slot that has a deadline to the action, in ascending order. */
    void forEach(SlotAction action) {
        for (int number = 0; number < blocks.length; number++) {
            Block block = blocks[number];
            for (int i = 0; block != null && i < WIDTH; i++) {
                if (block.deadlines[i] != NONE) action.accept(number << SHIFT | i);
            }
        }
    }

    /** Remembers the present deadlines for a checkpoint, or with false stops doing so. */
    void keep(boolean wanted) {
        while (changedBlocks.size() > 0) {
            Objects.requireNonNull(blocks[(int) changedBlocks.removeLast()]).changed = false;
        }
        keeping = wanted;
    }

    /** Puts back the deadlines of the last {@link #keep}, and gives the action each slot that this changes. */
    void goBack(SlotAction action) {
        while (changedBlocks.size() > 0) {
            int number = (int) changedBlocks.removeLast();
            Block block = Objects.requireNonNull(blocks[number]);
            long[] kept = Objects.requireNonNull(block.kept);
            block.changed = false;
            for (int i = 0; i < WIDTH; i++) {
                if (block.deadlines[i] != kept[i]) {
                    block.deadlines[i] = kept[i];
                    lowerBounds(number, kept[i]);
                    action.accept(number << SHIFT | i);
                }
            }
        }
    }
}
