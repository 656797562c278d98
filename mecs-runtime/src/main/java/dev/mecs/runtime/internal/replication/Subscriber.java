package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.memory.LongList;
import org.jspecify.annotations.Nullable;

/** The simulation's end of one view. The {@link Publisher} gives it every update until its slot is released. */
abstract sealed class Subscriber permits LocalSubscriber, RemoteSubscriber {
    final PlayerSlot slot;
    final Interest interest;

    /** Null unless someone has asked for them. */
    @Nullable
    ByteCounts counts;

    // The entities that the view has gained, but has not been handed yet. It needs no cause for their removal, so the
    // lists of destroyed entities do not grow while a view takes nothing.
    private final RowSet unsent = new RowSet();

    /** {@code viewer} is the player whose entities the view gets, or {@link Visibility#ALL_SEEING}. */
    Subscriber(PlayerSlot slot, int viewer) {
        this.slot = slot;
        interest = new Interest(viewer);
    }

    /** Takes this player's share of the writer's latest changes and messages. */
    abstract void publish(UpdateWriter writer, DeltaKind kind, long tick, float speed);

    /** Called after what a tick changed has been published. */
    void ticked() {
        interest.endTick();
    }

    /** Called when the simulation has been reloaded, before the whole state is published. */
    abstract void reloaded(GameVersion version, boolean sameTypes);

    /** Lets go of the replicated state. The next update, if there is one, is the whole state. */
    void dropState() {
        interest.stop();
    }

    /** Where the handles of destroyed entities are kept until the view is known to have them. */
    abstract LongList untoldDestroyed();

    /** Moves the interest on to the state's last refresh, or for a whole state starts it afresh. */
    final void follow(ReplicatedState state, DeltaKind kind) {
        if (kind != DeltaKind.CHANGES) {
            interest.start(state);
            unsent.clear();
            return;
        }
        interest.update(state);
        for (int i = 0; i < interest.destroyed.size(); i++) {
            long entity = interest.destroyed.get(i);
            if (!unsent.contains((int) entity)) untoldDestroyed().add(entity);
        }
        unsent.addAll(interest.gained);
    }

    /** Notes that the view may now have all the entities of its interest. */
    final void handedOver() {
        unsent.clear();
    }

    /** Whether the next addressed message may carry a copy of its recipient, or too many bytes are queued for that. */
    abstract boolean acceptsRecipient();

    /** Called when a recipient has been copied. It is not alive if the tick of its message destroyed it. */
    void wroteRecipient(long entity, boolean alive) {
        if (alive) unsent.exclude((int) entity);
        else untoldDestroyed().add(entity);
    }

    void wroteMessage(int size) {}

    /** See {@link RemoteSubscriber.Attachment#idOfMessage}. */
    long idOfMessage(int position) {
        return 0;
    }
}
