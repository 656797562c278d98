package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.delta.Extrapolator;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one player's update: a delta of the {@link ReplicatedState}, and the messages of its tick. The bytes depend
 * only on what that player may see, so not even their number reveals hidden state.
 *
 * <p>A delta is a {@link DeltaHeader}, the entries of whole entities, and a section for each type whose values have
 * changed. Unless it is chained, it may be applied to any state that is no older than its baseline.
 *
 * <p>Messages are written as a {@link MessageReader} reads them. An addressed message carries a copy of its recipient,
 * since the view may get no delta in which that entity is alive.
 */
final class UpdateWriter {
    /** The copies of a recipient that was destroyed in the tick of its message. */
    private record Destroyed(int owner, ByteWriter forOwner, ByteWriter forOthers) {}

    private final Store store;
    private final ReplicatedState state;
    private final EntryWriter entries;
    private final ValueWriter values;
    private final Map<Long, Destroyed> destroyed = new HashMap<>();
    private final FrameRef frame = new FrameRef();
    private final ByteWriter entity = new ByteWriter();
    private FrameBuffer sent = new FrameBuffer();

    /** Takes ownership of the state. */
    UpdateWriter(Store store, ReplicatedState state) {
        this.store = store;
        this.state = state;
        entries = new EntryWriter(state, store.typeRegistry().size());
        values = new ValueWriter(state, store.typeRegistry().size());
    }

    ReplicatedState state() {
        return state;
    }

    /** Moves on to the store's present state and these messages, and returns whether any view may be concerned. */
    boolean refresh(FrameBuffer messages, List<Subscriber> subscribers) {
        sent = messages;
        destroyed.clear();
        // Destroyed recipients are copied first, while the replicated state still has them.
        for (int at = 0; at < sent.size(); at = frame.end()) {
            long recipient = recipientAt(at);
            if (state.knows(recipient) && store.entities().locate(recipient) < 0) {
                destroyed.computeIfAbsent(recipient, this::copy);
            }
        }
        state.unwatchAll();
        for (int i = 0; i < subscribers.size(); i++) {
            state.keepWatching(subscribers.get(i).interest.entities);
        }
        return state.refresh();
    }

    void close() {
        state.close();
    }

    /** Writes the body of a delta that states everything, and the causes of those entities' removals. */
    void writeWhole(ByteWriter out, Subscriber subscriber, LongList destroyedInSight) {
        entries.writeEntries(out, subscriber.interest.entities, destroyedInSight, subscriber);
        entries.writeSingletons(out, subscriber.counts);
    }

    /** Writes the body of a delta for a view that has all but the last refresh. */
    void writeLatest(ByteWriter out, Subscriber subscriber) {
        Interest interest = subscriber.interest;
        entries.writeEntries(out, interest.restated, interest.destroyed, subscriber);
        for (int i = 0; i < state.changedTypes().size(); i++) {
            ComponentRecords records = state.changedTypes().get(i);
            values.write(out, records, records.changes, interest.restated, subscriber, null);
        }
        out.varint(0);
    }

    /** Writes the body of a delta that only takes these entities from the view. */
    void writeRevocation(ByteWriter out, Subscriber subscriber, LongList handles) {
        Interest interest = subscriber.interest;
        interest.revoke(state, handles);
        entries.writeEntries(out, interest.restated, interest.destroyed, subscriber);
        out.varint(0);
    }

    /**
     * Writes the body of a delta with these changes, which must reach up to the last refresh.
     *
     * @param chain null unless the delta is chained, and the changes are then just those since the one before
     */
    void writeChanges(ByteWriter out, Subscriber subscriber, PendingChanges changes, @Nullable Extrapolator chain) {
        entries.writeEntries(out, changes.restated, changes.destroyed, subscriber);
        for (int number = changes.types.nextSetBit(0); number >= 0; number = changes.types.nextSetBit(number + 1)) {
            ComponentRecords records = state.records(number);
            values.write(out, records, changes.values(records), changes.restated, subscriber, chain);
        }
        out.varint(0);
    }

    private long recipientAt(int at) {
        RecipientField field = ((MessageFactory<?>)
                        store.typeRegistry().factory(frame.at(sent, at).type()))
                .recipient();
        return field == null ? 0 : frame.get(field.column(), 0);
    }

    private Destroyed copy(long recipient) {
        Destroyed copy = new Destroyed(state.visibility((int) recipient).owner(), new ByteWriter(), new ByteWriter());
        entries.writeRecipient(copy.forOwner, (int) recipient, true);
        entries.writeRecipient(copy.forOthers, (int) recipient, false);
        return copy;
    }

    /** Writes the messages for the subscriber's player, those for everyone, and those about an entity that it has. */
    void writeMessages(FrameBuffer out, Subscriber subscriber) {
        for (int at = 0; at < sent.size(); at = frame.end()) {
            long recipient = recipientAt(at);
            if (isFor(subscriber, recipient)) {
                int before = out.size();
                if (recipient != 0 && subscriber.acceptsRecipient()) writeRecipient(out, recipient, subscriber);
                long id = subscriber.idOfMessage(at);
                if (id != 0) {
                    out.fixed(1, MessageReader.PREDICTED);
                    out.fixed(Long.BYTES, id);
                }
                int start = out.size();
                frame.appendAsMessage(out);
                subscriber.wroteMessage(out.size() - start);
                if (subscriber.counts != null) subscriber.counts.addMessage(frame.type(), out.size() - before);
            }
        }
    }

    /**
     * A message for everyone is left out if its recipient is hidden or out of sight, since it would reveal that entity.
     */
    private boolean isFor(Subscriber subscriber, long recipient) {
        Interest interest = subscriber.interest;
        if (!frame.isFor(subscriber.slot.player())) {
            return false;
        }
        if (frame.kind() == FrameKind.MESSAGE_ABOUT
                && !interest.seesAll()
                && !interest.hasOrJustHad(state, frame.operand())) {
            return false;
        }
        if (recipient == 0 || frame.player() != 0 || interest.hasOrJustHad(state, recipient)) {
            return true;
        }
        // A recipient that is long dead, or never lived to the end of a tick, may have been anywhere.
        return !interest.isLimitedBySight() && !state.knows(recipient) && !destroyed.containsKey(recipient);
    }

    private void writeRecipient(FrameBuffer out, long recipient, Subscriber subscriber) {
        Interest interest = subscriber.interest;
        Destroyed last = destroyed.isEmpty() ? null : destroyed.get(recipient);
        if ((last == null && !state.knows(recipient)) || !interest.hasOrJustHad(state, recipient)) {
            return;
        }
        out.fixed(1, MessageReader.RECIPIENT);
        if (last != null) {
            out.sized(interest.getsOwnerComponents(last.owner) ? last.forOwner : last.forOthers);
        } else {
            entity.clear();
            int owner = state.visibility((int) recipient).owner();
            entries.writeRecipient(entity, (int) recipient, interest.getsOwnerComponents(owner));
            out.sized(entity);
        }
        subscriber.wroteRecipient(recipient, last == null);
    }
}
