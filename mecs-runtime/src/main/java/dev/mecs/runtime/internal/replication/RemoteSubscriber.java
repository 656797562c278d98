package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.delta.Extrapolator;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.sight.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes deltas for a view across a network, where they may be lost. It is used under the simulation's lock.
 *
 * <p>A delta holds all that has changed since the <i>baseline</i>, a delta that the view has confirmed. A
 * <i>chained</i> one holds only what has changed since the delta before it. Memory does not grow with the wait for a
 * confirmation.
 */
public final class RemoteSubscriber extends Subscriber {
    private static final long NONE = Long.MAX_VALUE;

    /** Past this much at once, messages go without their recipients, which could overflow the client's backlog. */
    private static final int MAX_RECIPIENT_BYTES = 2 << 20;

    /** With more deltas on their way, the later ones share a piece, and its changes are repeated for longer. */
    private static final int MAX_UNCONFIRMED_PIECES = 6;

    /** Adds bytes of its own to each delta of one subscriber. That is how a player is sent what it predicts from. */
    public interface Attachment {
        /** Called after each tick, edit and restore, once the subscriber knows which entities its player has. */
        void published(DeltaKind kind);

        /** The id under which the player may have predicted the message at that position among the tick's, or 0. */
        long idOfMessage(int position);

        /** The bytes for the delta with that number and tick. They are valid until the next call. */
        ByteWriter write(long number, long tick, boolean whole, boolean chained);

        /** The view has received that delta. */
        void confirm(long number);
    }

    private int typeCount;
    private final Budget sightBudget;
    private final FrameBuffer messages = new FrameBuffer();
    // The recipients of messages that may still be on their way.
    private final BitSet addressed = new BitSet();
    private @Nullable UpdateWriter writer;
    private @Nullable Attachment attachment;
    private long tick;
    private float speed;
    private DeltaKind due = DeltaKind.WHOLE;
    // What has changed since the baseline, in pieces: one that ends at each of some unconfirmed deltas, oldest first,
    // and one since the last delta. So a change is repeated for about one round trip.
    private final List<PendingChanges> unconfirmed = new ArrayList<>();
    private PendingChanges newest;
    private PendingChanges sinceBaseline;
    private final List<PendingChanges> spare = new ArrayList<>();
    private final Extrapolator extrapolator = new Extrapolator();
    private boolean resetUnconfirmed;
    private long lastWhole = NONE;
    private long fenceOfLastWhole;
    // Messages and deltas travel separately. A delta that removes a recipient names a fence that follows the messages,
    // and the view applies it only once that fence has arrived.
    private boolean fenceDue = true;
    private long fence;
    private boolean fenceUnconfirmed;
    private long firstFenced = NONE;
    // The destroyed entities of deltas that were confirmed before their fence had arrived, and the last such fence. If
    // the connection breaks then, the view drops those deltas, and the next whole state must give the causes instead.
    private final LongList destroyedBeforeFence = new LongList();
    private long awaitedFence;
    private int updatesDue;
    private int budget = Integer.MAX_VALUE;

    RemoteSubscriber(PlayerSlot slot, TypeRegistry registry) {
        super(slot, slot.player());
        typeCount = registry.size();
        newest = new PendingChanges(typeCount);
        sinceBaseline = new PendingChanges(typeCount);
        sightBudget = new Budget(interest.horizon, registry.game().ticksPerSecond());
    }

    @Override
    void publish(UpdateWriter current, DeltaKind kind, long number, float factor) {
        writer = current;
        tick = number;
        speed = factor;
        newest.unusual |= interest.horizon.isMoving();
        follow(current.state(), kind);
        if (kind == DeltaKind.CHANGES) {
            newest.addLatest(current.state(), interest);
            fenceIfRecipientChanged(interest.restated);
        } else {
            // After a reload handles keep their meaning, so the view is still owed the causes of its removals.
            LongList destroyed = new LongList();
            if (kind == DeltaKind.WHOLE) {
                unconfirmed.forEach(piece -> destroyed.addAll(piece.destroyed));
                destroyed.addAll(newest.destroyed);
            }
            unconfirmed.clear();
            spare.clear();
            newest = new PendingChanges(typeCount);
            newest.destroyed.addAll(destroyed);
            sinceBaseline = new PendingChanges(typeCount);
            restart(kind == DeltaKind.RESET);
        }
        if (kind == DeltaKind.RESET) {
            messages.fixed(1, MessageReader.RESTORE);
            destroyedBeforeFence.clear();
        }
        if (attachment != null) attachment.published(kind);
        current.writeMessages(messages, this);
    }

    @Override
    void reloaded(GameVersion version, boolean sameTypes) {
        typeCount = version.game().records().size();
    }

    /** Sets what adds to each delta from now on, if anything does. */
    public void attach(@Nullable Attachment added) {
        attachment = added;
    }

    /** Whether the player has this entity, as of the last tick or edit that was published. */
    public boolean has(long entity) {
        return writer != null && writer.state().knows(entity) && interest.entities.contains((int) entity);
    }

    /** Whether a point is in the player's sight. In a game without sight, all are. */
    public boolean reaches(float x, float y, float z) {
        return interest.reaches(x, y, z);
    }

    /** The indices of the entities that the player owns, hidden ones too. Callers do not change the set. */
    public RowSet owned() {
        return interest.owned;
    }

    @Override
    long idOfMessage(int position) {
        return attachment == null ? 0 : attachment.idOfMessage(position);
    }

    @Override
    void ticked() {
        super.ticked();
        sightBudget.tick();
    }

    @Override
    LongList untoldDestroyed() {
        return newest.destroyed;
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
    void wroteRecipient(long entity, boolean alive) {
        super.wroteRecipient(entity, alive);
        addressed.set((int) entity);
        fenceDue |= !alive;
    }

    @Override
    void dropState() {
        super.dropState();
        writer = null;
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
        lastWhole = NONE;
    }

    /** Whether the next delta is the whole state. None may follow it until it is confirmed. */
    public boolean isWholeDue() {
        return due != DeltaKind.CHANGES;
    }

    /** The bytes that a delta may have if updates are to keep their rate, or {@link Integer#MAX_VALUE} for any. */
    public int budget() {
        return budget;
    }

    /**
     * Notes that an update is due, and sets the budget. A delta that exceeds it is still sent whole, and the next one
     * waits for it. If that goes on in a game with sight, the farthest entities go out of sight.
     */
    public void updateDue(int bytes) {
        updatesDue++;
        budget = bytes;
    }

    /**
     * Writes a delta, whose number is one more than the last.
     *
     * @param chained whether it builds on the last one, which the whole state may not
     */
    public void write(ByteWriter out, long number, boolean chained) {
        UpdateWriter current = Objects.requireNonNull(writer);
        boolean whole = isWholeDue();
        if (whole) {
            newest.destroyed.addAll(destroyedBeforeFence);
            destroyedBeforeFence.clear();
        }
        PendingChanges changes = chained ? newest : mergePieces(current.state());
        extrapolator.begin(chained, tick);
        int start = out.size();
        DeltaHeader.write(
                out,
                due,
                chained,
                tick,
                speed,
                fenceUnconfirmed ? fence : 0,
                attachment == null ? null : attachment.write(number, tick, whole, chained));
        if (whole) current.writeWhole(out, this, changes.destroyed);
        else current.writeChanges(out, this, changes, chained ? extrapolator : null);
        account(out.size() - start, whole || changes.unusual);
        updatesDue = 0;
        handedOver();
        firstFenced = Math.min(firstFenced, number);
        due = DeltaKind.CHANGES;
        endPiece(current.state(), number, whole);
    }

    private PendingChanges mergePieces(ReplicatedState state) {
        sinceBaseline.clear();
        for (int i = 0; i < unconfirmed.size(); i++) {
            sinceBaseline.addAll(state, unconfirmed.get(i));
        }
        sinceBaseline.addAll(state, newest);
        return sinceBaseline;
    }

    private void account(int size, boolean unusual) {
        if (counts != null) counts.addDelta(size);
        if (unusual) {
            sightBudget.skip();
        } else if (interest.isLimitedBySight()) {
            sightBudget.spend(size, Math.max(1, updatesDue), budget);
        }
    }

    private void endPiece(ReplicatedState state, long number, boolean whole) {
        if (whole) {
            // No earlier delta will be a baseline again, so the pieces merge into one that ends here.
            lastWhole = number;
            fenceOfLastWhole = fence;
            for (int i = 0; i < unconfirmed.size(); i++) {
                newest.destroyed.addAll(unconfirmed.get(i).destroyed);
            }
            dropPieces(NONE);
        }
        if (unconfirmed.size() < MAX_UNCONFIRMED_PIECES) {
            unconfirmed.add(newest);
            newest = spare.isEmpty() ? new PendingChanges(typeCount) : spare.remove(spare.size() - 1);
        } else {
            unconfirmed.get(unconfirmed.size() - 1).addAll(state, newest);
            newest.clear();
        }
        PendingChanges piece = unconfirmed.get(unconfirmed.size() - 1);
        piece.firstDelta = number;
        piece.fence = fence;
        newest.unusual = whole;
    }

    /** Forgets the changes that a delta held. */
    private void dropPieces(long number) {
        while (!unconfirmed.isEmpty() && unconfirmed.get(0).firstDelta <= number) {
            PendingChanges piece = unconfirmed.remove(0);
            piece.clear();
            spare.add(piece);
        }
    }

    /** Notes that the view has received that delta, and the messages up to that fence. */
    public void confirm(long number, long arrivedFence) {
        if (arrivedFence >= awaitedFence && !isWholeDue()) destroyedBeforeFence.clear();
        for (int i = 0; i < unconfirmed.size() && unconfirmed.get(i).firstDelta <= number; i++) {
            if (unconfirmed.get(i).fence > arrivedFence) {
                destroyedBeforeFence.addAll(unconfirmed.get(i).destroyed);
                awaitedFence = unconfirmed.get(i).fence;
            }
        }
        // The view applies deltas in order, so later ones wait behind that one anyway.
        fenceUnconfirmed &= number < firstFenced;
        resetUnconfirmed &= number < lastWhole || arrivedFence < fenceOfLastWhole;
        if (attachment != null) attachment.confirm(number);
        dropPieces(number);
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
