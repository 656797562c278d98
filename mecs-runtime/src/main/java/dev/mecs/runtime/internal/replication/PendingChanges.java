package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.delta.LaneChanges;
import dev.mecs.runtime.internal.memory.LongList;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What has changed for one view over one or more refreshes of a {@link ReplicatedState}. */
final class PendingChanges {
    /** The entities that the view gained or lost, whole or in part. They are written whole. */
    final RowSet restated = new RowSet();

    /** The handles of the entities that were destroyed in its sight, as far as it may have been sent them. */
    final LongList destroyed = new LongList();

    /** The numbers of the types whose values have changed. */
    final BitSet types = new BitSet();

    /** The number of the first delta that held all of these. */
    long firstDelta;

    /** The last fence before that delta. */
    long fence;

    /** Whether these are more than usual, because the horizon moved or the whole state was on its way. */
    boolean unusual;

    private final @Nullable LaneChanges[] values;

    PendingChanges(int typeCount) {
        values = new LaneChanges[2 * typeCount];
    }

    LaneChanges values(ComponentRecords records) {
        LaneChanges changes = values[records.lanes.number()];
        if (changes == null) {
            changes = new LaneChanges(records.lanes.count());
            values[records.lanes.number()] = changes;
        }
        return changes;
    }

    void clear() {
        restated.clear();
        destroyed.clear();
        for (int number = types.nextSetBit(0); number >= 0; number = types.nextSetBit(number + 1)) {
            Objects.requireNonNull(values[number]).clear();
        }
        types.clear();
        unusual = false;
    }

    void addAll(ReplicatedState state, PendingChanges other) {
        restated.addAll(other.restated);
        destroyed.addAll(other.destroyed);
        for (int number = other.types.nextSetBit(0); number >= 0; number = other.types.nextSetBit(number + 1)) {
            values(state.records(number)).addAll(other.values(state.records(number)));
        }
        types.or(other.types);
        unusual |= other.unusual;
    }

    /** Adds the entities and values that the last refresh changed for a view. */
    void addLatest(ReplicatedState state, Interest interest) {
        restated.addAll(interest.restated);
        for (int i = 0; i < state.changedTypes().size(); i++) {
            ComponentRecords records = state.changedTypes().get(i);
            RowSet changed = records.changes.entities();
            LaneChanges pending = values(records);
            types.set(records.lanes.number());
            for (int base = changed.nextWord(0); base >= 0; base = changed.nextWord(base + Long.SIZE)) {
                pending.append(records.changes, base, interest.holders(records, base));
            }
        }
    }
}
