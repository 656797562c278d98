package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.message.Inbox;
import org.jspecify.annotations.Nullable;

/** Holds a player's number in a simulation until it is released. Any number of watchers may hold 0. */
public final class Claim {
    private final int player;
    private final Inbox inbox;
    private volatile @Nullable String released;

    Claim(int player, Inbox inbox) {
        this.player = player;
        this.inbox = inbox;
    }

    public int player() {
        return player;
    }

    /** Tells the simulation that the player has joined. */
    public Claim announce() {
        if (player != 0) {
            inbox.add(0, new PlayerJoined(player));
        }
        return this;
    }

    /** Queues frames that have been checked for the next tick. */
    public void submit(FrameBuffer input) {
        inbox.add(input);
    }

    /** Why it was released, if it was. */
    public @Nullable String released() {
        return released;
    }

    /** Tells the simulation that the player has left, once. */
    public synchronized void release(String reason) {
        if (released == null) {
            // In this order, so that the next player of this number joins after this one has left.
            if (player != 0) {
                inbox.add(0, new PlayerLeft(player));
            }
            released = reason;
        }
    }
}
