package dev.mecs.runtime.internal.replication;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.delta.LaneChanges;
import dev.mecs.runtime.internal.delta.RecordLanes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The replicated values of one component, or its deadlines, as codes on the heap and by entity index. */
final class ComponentRecords {
    final RecordLanes lanes;
    final boolean ownerOnly;
    final boolean singleton;

    /** The entities that have the component. Its deadlines share the set, and a singleton is under index 0. */
    final RowSet holders;

    /** What differed in the last refresh. */
    final LaneChanges changes;

    boolean anyChanged;

    // Small blocks keep a rare component cheap.
    private int[] @Nullable [] blocks = new int[1][];

    ComponentRecords(RecordLanes lanes, RowSet holders) {
        this.lanes = lanes;
        this.holders = holders;
        ownerOnly = lanes.component().scope() == Scope.OWNER;
        singleton = lanes.component().singleton();
        changes = new LaneChanges(lanes.count());
        if (singleton) holders.include(0);
    }

    /** The slot of an entity in its block. */
    static int slotOf(int index) {
        return index & (RecordLanes.SLOTS - 1);
    }

    /** The codes of the 64 entities around an index. */
    int[] block(int index) {
        int number = index >>> RecordLanes.SHIFT;
        int[] block = number < blocks.length ? blocks[number] : null;
        return block != null ? block : addBlock(number);
    }

    private int[] addBlock(int number) {
        if (number >= blocks.length) {
            blocks = Arrays.copyOf(blocks, number + number / 2 + 1);
        }
        int[] block = new int[lanes.count() * RecordLanes.SLOTS];
        blocks[number] = block;
        return block;
    }

    /** Takes an entity's codes from a slot of an array, and lists no change. */
    void initialise(int index, int[] fresh, int freshSlot) {
        int[] block = block(index);
        for (int lane = 0; lane < block.length; lane += RecordLanes.SLOTS) {
            block[lane + slotOf(index)] = fresh[lane + freshSlot];
        }
    }

    /**
     * Takes some entities' codes from the first slots of an array, lists those that differ, and returns whether any
     * does.
     */
    boolean replace(int[] indices, int count, int[] fresh) {
        boolean differs = false;
        for (int i = 0; i < count; ) {
            int index = indices[i];
            // Entities that were spawned together lie in the order of their indices, and such a run is a simple loop.
            int run = 1;
            int most = Math.min(count - i, RecordLanes.SLOTS - slotOf(index));
            while (run < most && indices[i + run] == index + run) run++;
            differs |= run == 1
                    ? changes.replaceOne(index, block(index), fresh, i)
                    : changes.replace(index, run, block(index), fresh, i);
            i += run;
        }
        return differs;
    }

    /** Whether an entity's timer is running, if these are deadlines. */
    boolean hasDeadline(int index) {
        return lanes.deadline(block(index), slotOf(index)) != 0;
    }
}
