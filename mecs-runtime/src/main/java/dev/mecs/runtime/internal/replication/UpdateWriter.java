package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Encodes one player's update: a delta of the {@link ReplicatedState}, and the messages of its tick. The bytes depend
 * only on what that player may see, so not even their number reveals hidden state.
 *
 * <p>A delta is a {@link DeltaHeader}, a list of whole entities, and for each component a list of values. A list goes
 * by entity index, gives each as the step from the one before, and ends with a zero. Every entry states a result and
 * not a difference, so a delta may be applied to any state that is no older than its baseline.
 *
 * <p>Messages are written as a {@link MessageReader} reads them. An addressed message carries a copy of its recipient,
 * since the view may get no delta in which that entity is alive.
 */
final class UpdateWriter {
    /** A recipient that was destroyed in the tick of its message, with its replicated records one after another. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Destroyed(Visibility visibility, int[] types, ByteWriter records) {}

    private final Store store;
    private final ReplicatedState state;
    private final PendingChanges latest;
    private final Map<Long, Destroyed> destroyed = new HashMap<>();
    private final FrameRef frame = new FrameRef();
    private final ByteWriter entity = new ByteWriter();
    private final int[] types;
    private FrameBuffer sent = new FrameBuffer();

    /** Takes ownership of the state. */
    UpdateWriter(Store store, ReplicatedState state) {
        this.store = store;
        this.state = state;
        latest = new PendingChanges(store.typeRegistry().size());
        types = new int[store.typeRegistry().size()];
    }

    /** Moves on to the store's present state and these messages, and returns whether the state has changed. */
    boolean refresh(FrameBuffer messages) {
        sent = messages;
        destroyed.clear();
        // Destroyed recipients are copied first, while the replicated state still has them.
        for (int at = 0; at < sent.size(); at = frame.end()) {
            long recipient = recipientAt(at);
            if (state.knows(recipient) && store.entities().locate(recipient) < 0) {
                destroyed.computeIfAbsent(recipient, this::copy);
            }
        }
        return state.refresh();
    }

    void close() {
        state.close();
    }

    /** What the last refresh changed for a player. The result is valid until the next call. */
    PendingChanges latest(int player) {
        latest.clear();
        latest.add(state, player);
        return latest;
    }

    /**
     * Writes what follows the {@link DeltaHeader}. For {@code CHANGES} that is the given changes, which must include
     * the last refresh. For the other kinds it is everything.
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

    /**
     * Writes the generation, each component, each timer and a zero; or only a zero if the player no longer has the
     * entity.
     */
    private void writeEntity(ByteWriter out, int index, int player) {
        Visibility visibility = state.visibility(index);
        if (visibility.includes(player)) {
            out.varint(state.generation(index));
            int count = state.listTypes(index, types);
            for (int i = 0; i < count; i++) {
                ComponentRecords records = state.records(types[i]);
                if (records != null && visibility.shows(records, player)) {
                    out.varint(records.type + 1L);
                    records.writeTo(out, index);
                }
            }
            for (int i = 0; i < count; i++) {
                ComponentRecords deadlines = state.deadlines(types[i]);
                if (deadlines != null && deadlines.deadline(index) != 0 && visibility.shows(deadlines, player)) {
                    out.varint(deadlines.type + 1L);
                    deadlines.writeTo(out, index);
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

    // Entities that were written whole are skipped. That includes any that the player has lost sight of since the value
    // changed.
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

    private long recipientAt(int at) {
        RecipientField field = ((MessageFactory<?>)
                        store.typeRegistry().factory(frame.at(sent, at).type()))
                .recipient();
        return field == null ? 0 : frame.get(field.column(), 0);
    }

    private Destroyed copy(long recipient) {
        int count = state.listTypes((int) recipient, types);
        Destroyed copy =
                new Destroyed(state.visibility((int) recipient), Arrays.copyOf(types, count), new ByteWriter());
        for (int type : copy.types) {
            ComponentRecords records = state.records(type);
            if (records != null) records.writeTo(copy.records, (int) recipient);
        }
        return copy;
    }

    /**
     * Writes the messages for the subscriber's player, and those for everyone. One for everyone is left out if its
     * recipient is hidden, since it would reveal that entity.
     *
     * @param viewer the player whose entities the view gets, or {@link Visibility#ALL_SEEING}
     */
    void writeMessages(FrameBuffer out, int viewer, Subscriber subscriber) {
        for (int at = 0; at < sent.size(); at = frame.end()) {
            long recipient = recipientAt(at);
            if (frame.isFor(subscriber.slot.player())
                    && (recipient == 0 || writeRecipient(out, recipient, viewer, subscriber) || frame.player() != 0)) {
                out.append(sent, at, frame.end());
                subscriber.wroteMessage(frame.end() - at);
            }
        }
    }

    /** Returns false if the recipient is hidden. */
    private boolean writeRecipient(FrameBuffer out, long recipient, int viewer, Subscriber subscriber) {
        int index = (int) recipient;
        Destroyed last = destroyed.isEmpty() ? null : destroyed.get(recipient);
        if (last == null && !state.knows(recipient)) {
            return true;
        }
        if (!(last != null ? last.visibility : state.visibility(index)).includes(viewer)) {
            return false;
        }
        if (subscriber.acceptsRecipient()) {
            entity.clear();
            entity.varint(index);
            if (last == null) writeEntity(entity, index, viewer);
            else writeDestroyed(recipient, last, viewer);
            out.fixed(1, MessageReader.RECIPIENT);
            out.sized(entity);
            subscriber.wroteRecipient(index, last == null);
        }
        return true;
    }

    private void writeDestroyed(long recipient, Destroyed last, int viewer) {
        entity.varint(recipient >>> 32);
        int at = 0;
        for (int type : last.types) {
            ComponentRecords records = state.records(type);
            if (records != null && last.visibility.shows(records, viewer)) {
                entity.varint(type + 1L);
                entity.append(last.records, at, at + records.size);
            }
            at += records == null ? 0 : records.size;
        }
        entity.varint(0);
    }
}
