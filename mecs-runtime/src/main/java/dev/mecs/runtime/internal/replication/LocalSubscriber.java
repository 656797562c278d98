package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.memory.LongList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Queues updates for a view in the same process. It is all that the simulation and the view share, and it holds only
 * bytes.
 *
 * <p>Unread deltas are replaced by the whole state once they outweigh it, so they never overflow. Messages cannot be
 * merged, so too many of them disconnect the view.
 *
 * <p>After a reload that the view does not fit, it holds the updates back, and the view's input is converted.
 */
public final class LocalSubscriber extends Subscriber implements UpdateSource {
    private static final int MAX_MESSAGE_BYTES = 4 << 20;
    private static final int MIN_DELTA_BYTES = 256 << 10;

    private final UpdateQueue waiting = new UpdateQueue();
    // Since the view last took its updates. A whole state that replaces unread deltas must still give these causes.
    private final LongList destroyed = new LongList();
    // The entities that the next delta must have an entry for, whether or not they have changed.
    final LongList toRestate = new LongList();
    // What was waiting when a reload left the view behind. It is all that the view gets until it fits again.
    private final UpdateQueue beforeReload = new UpdateQueue();
    private GameVersion latest;
    private Consumer<GameVersion> fits = version -> {};
    private volatile @Nullable String misfit;
    private int messageCount;
    private long messageBytes;
    private long deltaLimit;
    private boolean resetUnread;
    private volatile boolean accepted;

    /** {@code viewer} is the player whose entities the view gets, or {@link Visibility#ALL_SEEING}. */
    LocalSubscriber(PlayerSlot slot, int viewer, GameVersion version) {
        super(slot, viewer);
        latest = version;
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
        String released = slot.releaseReason();
        return released != null ? released : misfit;
    }

    /** What the simulation runs now. */
    public synchronized GameVersion latest() {
        return latest;
    }

    /** Whether updates are held back. */
    public boolean isBehind() {
        return misfit != null;
    }

    /**
     * Sets what the view needs of the simulation, now and after each reload, and lets updates through. The view must
     * have taken all that came before they were held back.
     *
     * @param check throws {@link IllegalArgumentException} or {@link IllegalStateException} if the view does not fit
     */
    public synchronized void require(Consumer<GameVersion> check) {
        check.accept(latest);
        fits = check;
        misfit = null;
        slot.stopConverting();
    }

    @Override
    synchronized void reloaded(GameVersion version, boolean sameTypes) {
        latest = version;
        String reason = null;
        try {
            fits.accept(version);
        } catch (IllegalArgumentException | IllegalStateException refusal) {
            reason = "The simulation was reloaded, and this view waits for view.reload. " + refusal.getMessage();
        }
        if (misfit == null && reason != null) {
            handOver(beforeReload);
        } else if (!sameTypes) {
            // These are in types that the view never had.
            waiting.clearDeltas();
            waiting.dropMessages(messageCount);
            messageCount = 0;
            messageBytes = 0;
        }
        misfit = reason;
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
        boolean replaces = replacesUnread(kind);
        if (replaces) {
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
            DeltaHeader.write(deltas, kind, tick, speed);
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
        if (replaces) {
            deltaLimit = Math.min(
                    Math.max(MIN_DELTA_BYTES, 2L * deltas.size()), (ByteWriter.MAX_SIZE + (long) deltas.size()) / 2);
        }
    }

    /** The whole state after a reload follows the unread deltas, so that observers miss none of them. */
    private boolean replacesUnread(DeltaKind kind) {
        int unread = waiting.deltas().size();
        return kind == DeltaKind.RESET || (kind == DeltaKind.WHOLE && (unread == 0 || unread > deltaLimit));
    }

    /** Queues a delta that only takes these entities from the view. It carries the attachment, if there is one. */
    synchronized void revoke(
            UpdateWriter writer, LongList handles, long tick, float speed, @Nullable ByteWriter attached) {
        DeltaHeader.write(waiting.deltas(), DeltaKind.CHANGES, false, tick, speed, 0, attached);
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
        if (beforeReload.count() > 0 || beforeReload.dropped() > 0) into.takeFrom(beforeReload);
        if (misfit == null) handOver(into);
    }

    private void handOver(UpdateQueue into) {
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
