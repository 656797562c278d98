package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.InputQueue;
import org.jspecify.annotations.Nullable;

/** Holds a player's number in a simulation until it is released. Any number of watchers may hold 0. */
public final class PlayerSlot {
    /** One tick delivers {@code PlayerLeft}, and the next the commands that the game answered it with. */
    public static final int SETTLING_TICKS = 2;

    private static final int MAX_INPUT_BYTES = 4 << 20;

    private final int player;
    private final InputQueue inputQueue;
    private volatile @Nullable String releaseReason;
    private int inputBytes;
    private int ticksSinceRelease;

    PlayerSlot(int player, InputQueue inputQueue) {
        this.player = player;
        this.inputQueue = inputQueue;
    }

    public int player() {
        return player;
    }

    /** Tells the simulation that the player has joined. */
    public PlayerSlot announce() {
        if (player != 0) {
            inputQueue.add(0, new PlayerJoined(player));
        }
        return this;
    }

    /** Queues frames that have been checked for the next tick. Too many of them release this claim. */
    public synchronized void submit(FrameBuffer input) {
        if (releaseReason != null) {
            return;
        }
        if (input.size() > MAX_INPUT_BYTES - inputBytes) {
            release("This view sent more than " + (MAX_INPUT_BYTES >> 20) + " MiB of input for one tick. Send less.");
        } else {
            inputBytes += input.size();
            inputQueue.add(input);
        }
    }

    /** The cap on input is the number's, or leaving and joining a paused game could fill the heap. */
    synchronized void inheritInputBytes(PlayerSlot earlier) {
        inputBytes = earlier.inputBytes;
    }

    /**
     * A tick is about to take the input. One that began before the release has not delivered it, and does not count.
     */
    void beforeTick() {
        if (releaseReason != null) ticksSinceRelease++;
    }

    /** A tick has taken the input. It gives true once the player has left, and the game has had time to act on that. */
    synchronized boolean afterTick() {
        inputBytes = 0;
        return ticksSinceRelease >= SETTLING_TICKS;
    }

    /** Why it was released, if it was. */
    public @Nullable String releaseReason() {
        return releaseReason;
    }

    /** Tells the simulation that the player has left, once. */
    public synchronized void release(String reason) {
        if (releaseReason == null) {
            // In this order, so that the next player of this number joins after this one has left.
            if (player != 0) {
                inputQueue.add(0, new PlayerLeft(player));
            }
            releaseReason = reason;
        }
    }

    /** Like {@link #release}, for a number that the game never heard of, or has been told of already. */
    public synchronized void releaseUnannounced() {
        if (releaseReason == null) releaseReason = "The number was given back.";
    }
}
