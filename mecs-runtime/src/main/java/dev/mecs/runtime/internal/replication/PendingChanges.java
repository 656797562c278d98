package dev.mecs.runtime.internal.replication;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.change.RowSet;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities and values that one player has yet to be sent, collected over one or more refreshes of a
 * {@link ReplicatedState}. A value that changed and changed back stays listed, so a delta written from this suits a
 * view at any state in between.
 */
final class PendingChanges {
    /** The entities that the player gained or lost, whole or in part. They are written whole. */
    final RowSet entities = new RowSet();

    final BitSet types = new BitSet();
    private final @Nullable RowSet[] values;

    PendingChanges(int typeCount) {
        values = new RowSet[2 * typeCount];
    }

    /** The entities whose value of a type has changed. A singleton is under 0. Deadlines count as further types. */
    RowSet values(int type) {
        RowSet set = values[type];
        if (set == null) {
            set = new RowSet();
            values[type] = set;
        }
        return set;
    }

    void clear() {
        entities.clear();
        for (int type = types.nextSetBit(0); type >= 0; type = types.nextSetBit(type + 1)) {
            values(type).clear();
        }
        types.clear();
    }

    void addAll(PendingChanges other) {
        entities.addAll(other.entities);
        for (int type = other.types.nextSetBit(0); type >= 0; type = other.types.nextSetBit(type + 1)) {
            values(type).addAll(other.values(type));
        }
        types.or(other.types);
    }

    /** Adds what the state's last refresh changed for this player. */
    void add(ReplicatedState state, int player) {
        for (int number = 0; number < state.entityChangeCount(); number++) {
            ReplicatedState.EntityChange before = state.entityChange(number);
            if (matters(state, before, player)) {
                entities.include(before.index);
            }
        }
        List<ComponentRecords> changed = state.changedTypes();
        for (int i = 0; i < changed.size(); i++) {
            ComponentRecords records = changed.get(i);
            if (records.scope == Scope.SHARED && (records.singleton || !state.hidesEntities())) {
                types.set(records.type);
                values(records.type).addAll(records.changed);
            } else if (!records.singleton) {
                addVisible(state, records, player);
            }
        }
    }

    private void addVisible(ReplicatedState state, ComponentRecords records, int player) {
        for (int index = records.changed.next(0); index >= 0; index = records.changed.next(index + 1)) {
            if (state.visibility(index).shows(records, player)) {
                types.set(records.type);
                values(records.type).include(index);
            }
        }
    }

    /** Whether the player gains or loses the entity, or one of its components. */
    private static boolean matters(ReplicatedState state, ReplicatedState.EntityChange before, int player) {
        Visibility now = state.visibility(before.index);
        if (!now.includes(player) || !before.visibility.includes(player)) {
            return now.includes(player) != before.visibility.includes(player);
        }
        return before.generation != state.generation(before.index)
                || showsMore(state, now, before.visibility, player)
                || showsMore(state, before.visibility, now, player)
                || showsOtherToggled(state, before, now, player);
    }

    private static boolean showsOtherToggled(
            ReplicatedState state, ReplicatedState.EntityChange before, Visibility now, int player) {
        for (ToggledHolders holders : state.toggled()) {
            boolean shownBefore = holders.had(before.index) && before.visibility.shows(holders.records, player);
            if (shownBefore != (holders.has(before.index) && now.shows(holders.records, player))) return true;
        }
        return false;
    }

    private static boolean showsMore(ReplicatedState state, Visibility one, Visibility other, int player) {
        for (int type : one.types()) {
            ComponentRecords records = state.records(type);
            if (one.shows(records, player) && !(other.has(type) && other.shows(records, player))) return true;
        }
        return false;
    }
}
