package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import java.util.Objects;

/**
 * Encodes what one player may see of a {@link ReplicatedState}. The bytes depend on nothing else, so hidden state
 * cannot show even in their number.
 *
 * <p>A delta is its kind, the tick, a list of whole entities, and for each component a list of values. A list goes by
 * entity index, gives each as the step from the one before, and ends with a zero. Every entry states a result and not a
 * difference, so a delta may be applied to any state that is no older than its base.
 */
public final class DeltaWriter {
    private final ReplicatedState state;
    private final PendingChanges latest;

    DeltaWriter(ReplicatedState state, int typeCount) {
        this.state = state;
        latest = new PendingChanges(typeCount);
    }

    /** What the replicated state's last update holds for a player. It is valid until the next call. */
    PendingChanges latest(int player) {
        latest.clear();
        latest.add(state, player);
        return latest;
    }

    /**
     * Writes what follows the {@link DeltaHeader}: the pending changes, which must reach up to the replicated state's
     * last update, or for the other kinds everything.
     */
    void writeBody(ByteWriter out, DeltaKind kind, int player, PendingChanges changes) {
        if (kind == DeltaKind.CHANGES) {
            writeChangedEntities(out, changes, player);
            writeChangedValues(out, changes);
        } else {
            writeEverything(out, player);
        }
        out.varint(0);
    }

    private void writeEverything(ByteWriter out, int player) {
        int last = -1;
        for (int index = 0; index < state.indexLimit(); index++) {
            if (state.visibility(index).includes(player)) {
                out.varint(index - last);
                last = index;
                writeEntity(out, index, player);
            }
        }
        out.varint(0);
        for (ComponentRecords singleton : state.singletons()) {
            writeSingleton(out, singleton);
        }
    }

    private void writeChangedEntities(ByteWriter out, PendingChanges changes, int player) {
        int last = -1;
        for (int index = changes.entities.next(0); index >= 0; index = changes.entities.next(index + 1)) {
            out.varint(index - last);
            last = index;
            writeEntity(out, index, player);
        }
        out.varint(0);
    }

    /** The generation, or 0 if the player no longer has the entity; then each component, and a zero. */
    void writeEntity(ByteWriter out, int index, int player) {
        Visibility visibility = state.visibility(index);
        if (visibility.includes(player)) {
            out.varint(state.generation(index));
            for (int type : visibility.types()) {
                ComponentRecords records = state.records(type);
                if (records != null && visibility.shows(records, player)) {
                    out.varint(type + 1L);
                    records.writeTo(out, index);
                }
            }
        }
        out.varint(0);
    }

    private void writeChangedValues(ByteWriter out, PendingChanges changes) {
        for (int type = changes.types.nextSetBit(0); type >= 0; type = changes.types.nextSetBit(type + 1)) {
            ComponentRecords records = Objects.requireNonNull(state.records(type));
            if (records.singleton) {
                writeSingleton(out, records);
            } else {
                writeValues(out, records, changes.values(type), changes.entities);
            }
        }
    }

    private static void writeSingleton(ByteWriter out, ComponentRecords singleton) {
        out.varint(singleton.type + 1L);
        singleton.writeTo(out, 0);
    }

    // A value that the player has lost sight of since it changed is left out too: that loss was a turnover.
    private static void writeValues(ByteWriter out, ComponentRecords records, RowSet changed, RowSet written) {
        int last = -1;
        for (int index = changed.next(0); index >= 0; index = changed.next((index | (Long.SIZE - 1)) + 1)) {
            int base = index & -Long.SIZE;
            long chosen = changed.word(base) & ~written.word(base);
            if (chosen != 0) {
                if (last < 0) {
                    out.varint(records.type + 1L);
                }
                records.writeSteps(out, base, chosen, last);
                last = base + Long.SIZE - 1 - Long.numberOfLeadingZeros(chosen);
            }
        }
        if (last >= 0) {
            out.varint(0);
        }
    }
}
