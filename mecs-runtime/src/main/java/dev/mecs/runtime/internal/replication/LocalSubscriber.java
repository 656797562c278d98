package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.memory.LongList;
import org.jspecify.annotations.Nullable;

/**
 * Queues updates for a view in the same process. It is all that the simulation and the view share, and it holds only
 * bytes.
 *
 * <p>Unread deltas are replaced by the whole state once they outweigh it, so they never overflow. Messages cannot be
 * merged, so too many of them disconnect the view.
 */
final class LocalSubscriber extends Subscriber implements UpdateSource {
    private static final int MAX_MESSAGE_BYTES = 4 << 20;
    private static final int MIN_DELTA_BYTES = 256 << 10;

    private final UpdateQueue waiting = new UpdateQueue();
    // Since the view last took its updates. A whole state that replaces unread deltas must still give these causes.
    private final LongList destroyed = new LongList();
    // The entities that the next delta must have an entry for, whether or not they have changed.
    final LongList toRestate = new LongList();
    private int messageCount;
    private long messageBytes;
    private long deltaLimit;
    private boolean resetUnread;
    private volatile boolean accepted;

    /** {@code viewer} is the player whose entities the view gets, or {@link Visibility#ALL_SEEING}. */
    LocalSubscriber(PlayerSlot slot, int viewer) {
        super(slot, viewer);
    }

    @Override
    public int player() {
        return slot.player();
    }

    @Override
    public boolean isTrusted() {
        return true;
    }

    @Override
    public @Nullable String disconnected() {
        return slot.releaseReason();
    }

    @Override
    public void accept() {
        slot.announce();
        accepted = true;
    }

    boolean isAccepted() {
        return accepted;
    }

    @Override
    public synchronized void disconnect(String reason) {
        slot.release(reason);
    }

    /** Queues a delta, and the messages that its tick sent to this player or to everyone. */
    @Override
    synchronized void publish(UpdateWriter writer, DeltaKind wanted, long tick, float speed) {
        follow(writer.state(), wanted);
        while (toRestate.size() > 0) interest.restate(writer.state(), toRestate.removeLast());
        ByteWriter deltas = waiting.deltas();
        DeltaKind kind = wanted == DeltaKind.CHANGES && deltas.size() > deltaLimit ? DeltaKind.WHOLE : wanted;
        if (kind != DeltaKind.CHANGES) {
            resetUnread |= kind == DeltaKind.RESET;
            kind = resetUnread ? DeltaKind.RESET : kind;
            waiting.clearDeltas();
        }
        if (wanted == DeltaKind.RESET) {
            waiting.dropMessages(messageCount);
            messageCount = 0;
            messageBytes = 0;
            destroyed.clear();
        }
        try {
            int start = deltas.size();
            DeltaHeader.write(deltas, kind, tick, speed, 0);
            // The messages come first, since a recipient that they copy may need a cause for its removal.
            writer.writeMessages(waiting.messages(), this);
            if (kind == DeltaKind.CHANGES) writer.writeLatest(deltas, this);
            else writer.writeWhole(deltas, this, destroyed);
            if (counts != null) counts.addDelta(deltas.size() - start);
        } catch (IllegalStateException tooLarge) {
            throw Heap.isFull(tooLarge)
                    ? Heap.refusal("what this view sees", tooLarge)
                    : new IllegalStateException(
                            "What this view sees takes more than " + (ByteWriter.MAX_SIZE >> 20)
                                    + " MiB. Hide some with scopes or VisibleTo.",
                            tooLarge);
        }
        waiting.endUpdate();
        if (messageBytes > MAX_MESSAGE_BYTES) {
            waiting.dropMessages(messageCount);
            disconnect("More than " + (MAX_MESSAGE_BYTES >> 20)
                    + " MiB of messages were waiting for this view. Update it more often, or send fewer.");
        }
        if (kind != DeltaKind.CHANGES) {
            deltaLimit = Math.min(
                    Math.max(MIN_DELTA_BYTES, 2L * deltas.size()), (ByteWriter.MAX_SIZE + (long) deltas.size()) / 2);
        }
    }

    /** Queues a delta that only takes these entities from the view. */
    synchronized void revoke(UpdateWriter writer, LongList handles, long tick, float speed) {
        DeltaHeader.write(waiting.deltas(), DeltaKind.CHANGES, tick, speed, 0);
        writer.writeRevocation(waiting.deltas(), this, handles);
        waiting.endUpdate();
    }

    @Override
    LongList untoldDestroyed() {
        return destroyed;
    }

    @Override
    boolean acceptsRecipient() {
        return waiting.messages().size() < UpdateQueue.MAX_RECIPIENT_BYTES;
    }

    @Override
    void wroteMessage(int size) {
        messageCount++;
        messageBytes += size;
    }

    @Override
    public synchronized void receive(UpdateQueue into) {
        into.takeFrom(waiting);
        messageCount = 0;
        messageBytes = 0;
        resetUnread = false;
        destroyed.clear();
        handedOver();
    }

    @Override
    public void send(FrameBuffer input) {
        slot.submit(input);
    }
}
