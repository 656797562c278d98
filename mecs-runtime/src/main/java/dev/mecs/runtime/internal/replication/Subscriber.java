package dev.mecs.runtime.internal.replication;

import org.jspecify.annotations.Nullable;

/** What a {@link Publisher} tells of each change, for one player, until that player's claim is released. */
abstract class Subscriber implements MessageWriter.Listener {
    final PlayerSlot slot;

    Subscriber(PlayerSlot slot) {
        this.slot = slot;
    }

    /** Takes the replicated state's last update, and the messages that its tick sent to anyone. */
    abstract void publish(DeltaWriter writer, DeltaKind kind, long tick, float speed, MessageWriter sent);

    /** Turns to another replicated state of the same state, or lets go of the one that it had. */
    void setWriter(@Nullable DeltaWriter writer) {}
}
