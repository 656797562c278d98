package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import java.util.HashMap;
import java.util.Map;

/**
 * Encodes what a tick sent for one view, as a {@link MessageCursor} reads it. An addressed message takes its recipient
 * along, since the view may get no delta in which that entity is alive.
 */
final class MessageWriter {
    /** Hears what is written. */
    interface Listener {
        /** Whether there is room to send a recipient along. */
        boolean hasRoom();

        /** A recipient was sent along, which the same tick may have destroyed. */
        default void wroteRecipient(int index, boolean alive) {}

        default void wroteMessage(int size) {}
    }

    /** A recipient that the tick of its message destroyed, with all its replicated records one after another. */
    private record Destroyed(Audience audience, ByteWriter records) {}

    private final Store store;
    private final Ledger ledger;
    private final DeltaWriter deltas;
    private final Map<Long, Destroyed> destroyed = new HashMap<>();
    private final Packet packet = new Packet();
    private final ByteWriter entity = new ByteWriter();
    private FrameBuffer sent = new FrameBuffer();

    MessageWriter(Store store, Ledger ledger, DeltaWriter deltas) {
        this.store = store;
        this.ledger = ledger;
        this.deltas = deltas;
    }

    /** Takes a tick's messages. It is called before the ledger's update, while that has what the tick destroyed. */
    void take(FrameBuffer messages) {
        sent = messages;
        destroyed.clear();
        for (int at = 0; at < sent.size(); at = packet.end()) {
            long recipient = recipientAt(at);
            if (ledger.knows(recipient) && store.entities().locate(recipient) < 0) {
                destroyed.computeIfAbsent(recipient, this::copy);
            }
        }
    }

    private long recipientAt(int at) {
        RecipientField field =
                ((MessageFactory<?>) store.catalog().factory(packet.at(sent, at).type())).recipient();
        return field == null ? 0 : packet.get(field.column(), 0);
    }

    private Destroyed copy(long recipient) {
        Destroyed copy = new Destroyed(ledger.audience((int) recipient), new ByteWriter());
        for (int type : copy.audience.types()) {
            Records records = ledger.records(type);
            if (records != null) records.writeTo(copy.records, (int) recipient);
        }
        return copy;
    }

    /**
     * Writes the messages for a player or for everyone. One for everyone is left out if its recipient is hidden, which
     * it would give away.
     *
     * @param sight what the view is shown, in the terms of an {@link Audience}
     */
    void write(FrameBuffer out, int player, int sight, Listener listener) {
        for (int at = 0; at < sent.size(); at = packet.end()) {
            long recipient = recipientAt(at);
            if (packet.isFor(player)
                    && (recipient == 0 || writeRecipient(out, recipient, sight, listener) || packet.player() != 0)) {
                out.append(sent, at, packet.end());
                listener.wroteMessage(packet.end() - at);
            }
        }
    }

    /** Gives false if the recipient is hidden. */
    private boolean writeRecipient(FrameBuffer out, long recipient, int sight, Listener listener) {
        int index = (int) recipient;
        Destroyed last = destroyed.isEmpty() ? null : destroyed.get(recipient);
        if (last == null && !ledger.knows(recipient)) {
            return true;
        }
        if (!(last != null ? last.audience : ledger.audience(index)).includes(sight)) {
            return false;
        }
        if (listener.hasRoom()) {
            entity.clear();
            entity.varint(index);
            if (last == null) deltas.writeEntity(entity, index, sight);
            else writeDestroyed(recipient, last, sight);
            out.fixed(1, MessageCursor.RECIPIENT);
            out.sized(entity);
            listener.wroteRecipient(index, last == null);
        }
        return true;
    }

    private void writeDestroyed(long recipient, Destroyed last, int sight) {
        entity.varint(recipient >>> 32);
        int at = 0;
        for (int type : last.audience.types()) {
            Records records = ledger.records(type);
            if (records != null && last.audience.shows(records, sight)) {
                entity.varint(type + 1L);
                entity.append(last.records, at, at + records.size);
            }
            at += records == null ? 0 : records.size;
        }
        entity.varint(0);
    }
}
