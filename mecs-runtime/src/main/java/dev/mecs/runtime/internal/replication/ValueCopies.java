package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies a store's values and deadlines into {@link ComponentRecords}, and lists the types that differed.
 *
 * <p>In a game with sight only the <i>watched</i> entities are kept up to date, which are those that any view has.
 * Another is copied when it comes into sight, and is then sent whole.
 */
final class ValueCopies {
    /** Deadlines have no records until their component has had a timer. */
    final @Nullable ComponentRecords[] byNumber;

    /** In the order of their numbers. */
    final List<ComponentRecords> changedTypes = new ArrayList<>();

    final RowSet watched = new RowSet();

    private final Store store;
    private final ComponentTimers timers;
    private final @Nullable RecordLanes[] lanes;
    private final int[] fresh;
    private final int[] chosen = new int[RecordLanes.SLOTS];

    ValueCopies(Store store, ComponentTimers timers) {
        this.store = store;
        this.timers = timers;
        lanes = RecordLanes.byNumber(store.typeRegistry(), store.typeRegistry().size());
        fresh = RecordLanes.newCodes(lanes);
        byNumber = new ComponentRecords[lanes.length];
        for (int type = 0; type < store.typeRegistry().size(); type++) {
            RecordLanes ofType = lanes[type];
            if (ofType != null) byNumber[type] = new ComponentRecords(ofType, new RowSet());
        }
    }

    void clearChanges() {
        for (int i = 0; i < changedTypes.size(); i++) {
            changedTypes.get(i).changes.clear();
            changedTypes.get(i).anyChanged = false;
        }
        changedTypes.clear();
    }

    /**
     * Copies neighbouring rows, whose entities have these indices. Differences are listed only if they are compared.
     */
    void take(ComponentRecords records, int location, int[] indices, int count, boolean compared) {
        records.lanes.load(valuesOf(records), location, count, fresh, 0);
        takeFresh(records, indices, count, compared);
    }

    /** Like {@link #take}, for just the watched ones among them. */
    void takeWatched(ComponentRecords records, int location, int[] indices, int count) {
        long rows = 0;
        for (int i = 0; i < count; i++) {
            rows |= (watched.word(indices[i]) >>> indices[i] & 1) << i;
        }
        int taken = 0;
        while (rows != 0) {
            int first = Long.numberOfTrailingZeros(rows);
            int run = Long.numberOfTrailingZeros(~(rows >>> first));
            records.lanes.load(valuesOf(records), location + first, run, fresh, taken);
            for (int i = first; i < first + run; i++) chosen[taken++] = indices[i];
            rows &= ~(-1L >>> -run << first);
        }
        if (taken > 0) takeFresh(records, chosen, taken, true);
    }

    /** Copies an entity's components, given the numbers of its types. */
    void startWatching(int index, IdList types) {
        watched.include(index);
        chosen[0] = index;
        for (int i = 0; i < types.size(); i++) {
            ComponentRecords records = Objects.requireNonNull(byNumber[types.get(i)]);
            if (!records.lanes.isDeadline()) take(records, store.entities().locateIndex(index), chosen, 1, false);
        }
    }

    private ColumnSet valuesOf(ComponentRecords records) {
        return store.columnSets().values(records.lanes.type());
    }

    private void takeFresh(ComponentRecords records, int[] indices, int count, boolean compared) {
        put(records, indices, count, compared);
        int type = records.lanes.type();
        if (timers.isTimed(type)) {
            ComponentRecords deadlines = deadlinesOf(records);
            for (int i = 0; i < count; i++) {
                deadlines.lanes.putDeadline(fresh, i, timers.deadline(indices[i], type));
            }
            put(deadlines, indices, count, compared);
        }
    }

    private ComponentRecords deadlinesOf(ComponentRecords records) {
        int number = lanes.length / 2 + records.lanes.type();
        ComponentRecords deadlines = byNumber[number];
        if (deadlines == null) {
            deadlines = new ComponentRecords(Objects.requireNonNull(lanes[number]), records.holders);
            byNumber[number] = deadlines;
        }
        return deadlines;
    }

    private void put(ComponentRecords records, int[] indices, int count, boolean compared) {
        if (!compared) {
            for (int i = 0; i < count; i++) records.initialise(indices[i], fresh, i);
        } else if (records.replace(indices, count, fresh) && !records.anyChanged) {
            records.anyChanged = true;
            int at = changedTypes.size();
            while (at > 0 && changedTypes.get(at - 1).lanes.number() > records.lanes.number()) at--;
            changedTypes.add(at, records);
        }
    }
}
