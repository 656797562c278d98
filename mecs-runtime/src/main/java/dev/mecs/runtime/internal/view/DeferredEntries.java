package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.delta.EntryReader;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.internal.storage.Store;
import java.util.BitSet;

/**
 * Finds the entries of a delta that must be applied after its messages, because they would remove a message's recipient
 * or one of its components. The results hold until the next {@link #find}.
 */
final class DeferredEntries {
    private static final int NO_ENTRY = Integer.MAX_VALUE;

    private final EntryReader entries;
    private final EntryReader copies;
    private final Store store;
    private final DeltaCheck check;
    private final MessageReader messageReader = new MessageReader();
    private final ByteReader recipient = new ByteReader(new byte[0], 0, 0);
    // A recipient's index in the high half, and where it starts among the messages in the low.
    private final LongList recipients = new LongList();
    private final BitSet deferred = new BitSet();
    private final BitSet unseen = new BitSet();
    private final BitSet kept = new BitSet();
    private final BitSet needed = new BitSet();
    private boolean withholdsEntity;
    private int lastRecipient;

    DeferredEntries(DeltaApplier deltas, Store store, DeltaCheck check) {
        this.check = check;
        entries = deltas.newEntryReader();
        copies = deltas.newEntryReader();
        this.store = store;
    }

    /** Compares a delta's body, which has not been applied yet, with the recipients of its messages. */
    void find(ByteReader body, DeltaKind kind, FrameBuffer messages, int from, int to) {
        deferred.clear();
        withholdsEntity = false;
        lastRecipient = -1;
        listRecipients(messages, from, to);
        int next = 0;
        for (entries.over(body); next < recipients.size(); ) {
            int index = entries.next() ? entries.index() : NO_ENTRY;
            int generation = index == NO_ENTRY ? 0 : skim(entries, kept);
            for (; next < recipients.size() && recipients.get(next) >>> 32 <= index; next++) {
                boolean listed = recipients.get(next) >>> 32 == index;
                if (listed || kind != DeltaKind.CHANGES) {
                    compare(messages, (int) recipients.get(next), listed ? generation : 0);
                }
            }
        }
        for (int i = 0; i < recipients.size(); i++) {
            if (deferred.get((int) (recipients.get(i) >>> 32))) {
                lastRecipient = Math.max(lastRecipient, (int) recipients.get(i));
            }
        }
    }

    private void listRecipients(FrameBuffer messages, int from, int to) {
        recipients.clear();
        unseen.clear();
        for (messageReader.over(messages, from, to); messageReader.next(); ) {
            if (messageReader.recipient() >= 0) {
                long entity = handleAt(messages, messageReader.recipient());
                recipients.add(entity << 32 | messageReader.recipient());
                if (store.entities().locate(entity) < 0) unseen.set((int) entity);
            }
        }
        recipients.sort();
    }

    private void compare(FrameBuffer messages, int at, int generation) {
        int index = (int) handleAt(messages, at);
        boolean same = skim(copies, needed) == generation;
        needed.andNot(kept);
        if (!same || !needed.isEmpty()) {
            deferred.set(index);
            withholdsEntity |= !same && generation != 0;
        }
    }

    /** The handle of the recipient whose copy starts at that position. */
    long handleAt(FrameBuffer messages, int at) {
        recipient.wrap(messages.array(), at, messages.size());
        check.index(copies.atRecipient(recipient).index());
        return copies.entity();
    }

    /** Skips an entity's records. It returns the generation, and leaves the types of its components in the set. */
    private static int skim(EntryReader entity, BitSet types) {
        types.clear();
        for (int place = 0; place < entity.typeCount(); place++) {
            types.set(entity.type(place).type());
        }
        entity.skipRecords();
        return entity.generation();
    }

    boolean contains(int index) {
        return deferred.get(index);
    }

    /** Whether a recipient with this index was not alive before the delta. */
    boolean wasUnseen(int index) {
        return unseen.get(index);
    }

    /** Whether a deferred entry is a new entity, which has taken a recipient's index. */
    boolean withholdsEntity() {
        return withholdsEntity;
    }

    /** The position of the last recipient that an entry waits for, or -1 if no entry is deferred. */
    int lastRecipient() {
        return lastRecipient;
    }
}
