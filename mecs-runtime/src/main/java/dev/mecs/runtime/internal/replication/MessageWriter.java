package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import java.util.HashMap;
import java.util.Map;

/**
 * Encodes what a tick sent for one view, as a {@link MessageReader} reads it. An addressed message takes its recipient
 * along, since the view may get no delta in which that entity is alive.
 */
final class MessageWriter {
    /** Hears what is written. */
    interface Listener {
        /** Whether there is room to send a recipient along. */
        boolean acceptsRecipient();

        /** A recipient was sent along, which the same tick may have destroyed. */
        default void wroteRecipient(int index, boolean alive) {}

        default void wroteMessage(int size) {}
    }

    /** A recipient that the tick of its message destroyed, with all its replicated records one after another. */
    private record Destroyed(Visibility visibility, ByteWriter records) {}

    private final Store store;
    private final ReplicatedState state;
    private final DeltaWriter deltas;
    private final Map<Long, Destroyed> destroyed = new HashMap<>();
    private final FrameRef frame = new FrameRef();
    private final ByteWriter entity = new ByteWriter();
    private FrameBuffer sent = new FrameBuffer();

    MessageWriter(Store store, ReplicatedState state, DeltaWriter deltas) {
        this.store = store;
        this.state = state;
        this.deltas = deltas;
    }

    /**
     * Takes a tick's messages. It is called before the replicated state's update, while that has what the tick
     * destroyed.
     */
    void take(FrameBuffer messages) {
        sent = messages;
        destroyed.clear();
        for (int at = 0; at < sent.size(); at = frame.end()) {
            long recipient = recipientAt(at);
            if (state.knows(recipient) && store.entities().locate(recipient) < 0) {
                destroyed.computeIfAbsent(recipient, this::copy);
            }
        }
    }

    private long recipientAt(int at) {
        RecipientField field = ((MessageFactory<?>)
                        store.typeRegistry().factory(frame.at(sent, at).type()))
                .recipient();
        return field == null ? 0 : frame.get(field.column(), 0);
    }

    private Destroyed copy(long recipient) {
        Destroyed copy = new Destroyed(state.visibility((int) recipient), new ByteWriter());
        for (int type : copy.visibility.types()) {
            ComponentRecords records = state.records(type);
            if (records != null) records.writeTo(copy.records, (int) recipient);
        }
        return copy;
    }

    /**
     * Writes the messages for a player or for everyone. One for everyone is left out if its recipient is hidden, which
     * it would give away.
     *
     * @param viewer what the view is shown, in the terms of an {@link Visibility}
     */
    void write(FrameBuffer out, int player, int viewer, Listener listener) {
        for (int at = 0; at < sent.size(); at = frame.end()) {
            long recipient = recipientAt(at);
            if (frame.isFor(player)
                    && (recipient == 0 || writeRecipient(out, recipient, viewer, listener) || frame.player() != 0)) {
                out.append(sent, at, frame.end());
                listener.wroteMessage(frame.end() - at);
            }
        }
    }

    /** Gives false if the recipient is hidden. */
    private boolean writeRecipient(FrameBuffer out, long recipient, int viewer, Listener listener) {
        int index = (int) recipient;
        Destroyed last = destroyed.isEmpty() ? null : destroyed.get(recipient);
        if (last == null && !state.knows(recipient)) {
            return true;
        }
        if (!(last != null ? last.visibility : state.visibility(index)).includes(viewer)) {
            return false;
        }
        if (listener.acceptsRecipient()) {
            entity.clear();
            entity.varint(index);
            if (last == null) deltas.writeEntity(entity, index, viewer);
            else writeDestroyed(recipient, last, viewer);
            out.fixed(1, MessageReader.RECIPIENT);
            out.sized(entity);
            listener.wroteRecipient(index, last == null);
        }
        return true;
    }

    private void writeDestroyed(long recipient, Destroyed last, int viewer) {
        entity.varint(recipient >>> 32);
        int at = 0;
        for (int type : last.visibility.types()) {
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
