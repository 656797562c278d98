package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes deltas for a view across a network, where they may be lost. It is used under the simulation's lock.
 *
 * <p>Each delta holds all that has changed since the <i>baseline</i>, a delta that the view has confirmed. Memory does
 * not grow with the wait for a confirmation.
 */
public final class RemoteSubscriber extends Subscriber {
    private static final long NONE = Long.MAX_VALUE;

    /** Past this much at once, messages go without their recipients, which could overflow the client's backlog. */
    private static final int MAX_RECIPIENT_BYTES = 2 << 20;

    private final FrameBuffer messages = new FrameBuffer();
    // The recipients of messages that may still be on their way.
    private final BitSet addressed = new BitSet();
    private @Nullable UpdateWriter writer;
    private long tick;
    private float speed;
    private DeltaKind due = DeltaKind.WHOLE;
    // Instead of a set for each delta there are two: since the baseline, and since the candidate, which is the delta
    // that becomes the baseline once it is confirmed. A change is therefore repeated for one to two round trips.
    private PendingChanges sinceBaseline;
    private PendingChanges sinceCandidate;
    private long candidate = NONE;
    private boolean resetUnconfirmed;
    // Messages and deltas travel separately. A delta that removes a recipient names a fence that follows the messages,
    // and the view applies it only once that fence has arrived.
    private boolean fenceDue = true;
    private long fence;
    private boolean fenceUnconfirmed;
    private long firstFenced = NONE;
    private int budget = Integer.MAX_VALUE;

    RemoteSubscriber(PlayerSlot slot, int typeCount) {
        super(slot);
        sinceBaseline = new PendingChanges(typeCount);
        sinceCandidate = new PendingChanges(typeCount);
    }

    @Override
    void publish(UpdateWriter current, DeltaKind kind, long number, float factor) {
        writer = current;
        tick = number;
        speed = factor;
        if (kind == DeltaKind.CHANGES) {
            PendingChanges latest = current.latest(slot.player());
            sinceBaseline.addAll(latest);
            sinceCandidate.addAll(latest);
            fenceIfRecipientChanged(latest.entities);
        } else {
            restart(kind == DeltaKind.RESET);
        }
        if (kind == DeltaKind.RESET) {
            messages.fixed(1, MessageReader.RESTORE);
        }
        current.writeMessages(messages, slot.player(), this);
    }

    private void fenceIfRecipientChanged(RowSet entities) {
        for (int index = entities.next(0); index >= 0 && !addressed.isEmpty(); index = entities.next(index + 1)) {
            fenceDue |= addressed.get(index);
            addressed.clear(index);
        }
    }

    @Override
    boolean acceptsRecipient() {
        return messages.size() < MAX_RECIPIENT_BYTES;
    }

    @Override
    void wroteRecipient(int index, boolean alive) {
        addressed.set(index);
        fenceDue |= !alive;
    }

    @Override
    void setWriter(@Nullable UpdateWriter current) {
        writer = current;
    }

    /** Why there can be no more deltas, or null if there can. */
    public @Nullable String failure() {
        return writer == null ? slot.releaseReason() : null;
    }

    /**
     * Makes the next delta the whole state.
     *
     * @param reset whether the view's handles may mean other entities than they do here
     */
    public void restart(boolean reset) {
        resetUnconfirmed |= reset;
        fenceDue = true;
        due = resetUnconfirmed ? DeltaKind.RESET : DeltaKind.WHOLE;
        candidate = NONE;
    }

    /** Whether the next delta is the whole state. None may follow it until it is confirmed. */
    public boolean isWholeDue() {
        return due != DeltaKind.CHANGES;
    }

    /** The bytes that a delta may have if updates are to keep their rate, or {@link Integer#MAX_VALUE} for any. */
    public int budget() {
        return budget;
    }

    /** Sets the budget. A delta that exceeds it is still sent whole, and the next one waits for it. */
    public void budget(int bytes) {
        budget = bytes;
    }

    /** Writes a delta, whose number is higher than any before. */
    public void write(ByteWriter out, long number) {
        DeltaHeader.write(out, due, tick, speed, fenceUnconfirmed ? fence : 0);
        Objects.requireNonNull(writer).writeBody(out, due, slot.player(), sinceBaseline);
        firstFenced = Math.min(firstFenced, number);
        due = DeltaKind.CHANGES;
        if (candidate == NONE) {
            candidate = number;
            sinceCandidate.clear();
        }
    }

    /** Notes that the view has received that delta. */
    public void confirm(long number) {
        // The view applies deltas in order, so later ones wait behind that one anyway.
        fenceUnconfirmed &= number < firstFenced;
        if (number >= candidate) {
            PendingChanges spare = sinceBaseline;
            sinceBaseline = sinceCandidate;
            sinceCandidate = spare;
            candidate = NONE;
            resetUnconfirmed = false;
        }
    }

    /**
     * The messages for this player, as a {@link MessageReader} reads them, with a fence appended if one is due. The
     * caller sends and clears them before it writes a delta.
     */
    public FrameBuffer messages() {
        if (fenceDue) {
            messages.fixed(1, MessageReader.FENCE);
            messages.varint(++fence);
            fenceDue = false;
            fenceUnconfirmed = true;
            firstFenced = NONE;
        }
        return messages;
    }
}
