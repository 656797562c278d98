package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;

/**
 * Adds bytes of its own to each delta of one {@link RemoteSubscriber}. That is how a player is sent what it predicts
 * from.
 */
public interface DeltaAttachment {
    /** Called after each tick, edit and restore, once the subscriber knows which entities its player has. */
    void published(DeltaKind kind);

    /** The id under which the player may have predicted the message at that position among the tick's, or 0. */
    long idOfMessage(int position);

    /** The bytes for the delta with that number. They are valid until the next call. */
    ByteWriter write(long number, boolean whole);

    /** The view has received that delta. */
    void confirm(long number);
}
