package dev.mecs.runtime.internal.replication;

import org.jspecify.annotations.Nullable;

/** The simulation's end of one view. The {@link Publisher} gives it every update until its slot is released. */
abstract sealed class Subscriber permits LocalSubscriber, RemoteSubscriber {
    final PlayerSlot slot;

    Subscriber(PlayerSlot slot) {
        this.slot = slot;
    }

    /** Takes this player's share of the writer's latest changes and messages. */
    abstract void publish(UpdateWriter writer, DeltaKind kind, long tick, float speed);

    /** Switches to another writer of the same state, or with null lets go of the old one. */
    void setWriter(@Nullable UpdateWriter writer) {}

    /** Whether the next addressed message may carry a copy of its recipient, or too many bytes are queued for that. */
    abstract boolean acceptsRecipient();

    /** Called when a recipient has been copied. It is not alive if the tick of its message destroyed it. */
    void wroteRecipient(int index, boolean alive) {}

    void wroteMessage(int size) {}
}
