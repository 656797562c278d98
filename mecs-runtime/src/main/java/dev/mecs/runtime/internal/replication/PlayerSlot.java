package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.InputQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One view's or seat's hold on a player number, through which its input enters the simulation. Once released it takes
 * no more input. Any number of watchers may hold number 0.
 */
public final class PlayerSlot {
    /** One tick delivers {@code PlayerLeft}, and the next the commands that the game answered it with. */
    public static final int SETTLING_TICKS = 2;

    private static final int MAX_INPUT_BYTES = 4 << 20;

    private final int player;
    private final InputQueue inputQueue;
    private volatile @Nullable String releaseReason;
    private @Nullable Runnable beforeTick;
    // Converts the input of a view that has yet to follow a reload. The input queue's monitor guards it.
    private @Nullable UnaryOperator<FrameBuffer> upgrade;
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

    /** Queues checked frames for the next tick. Too much input for one tick releases this slot. */
    public synchronized void submit(FrameBuffer input) {
        if (releaseReason != null) {
            return;
        }
        if (input.size() > MAX_INPUT_BYTES - inputBytes) {
            release("This view sent more than " + (MAX_INPUT_BYTES >> 20) + " MiB of input for one tick. Send less.");
        } else {
            inputBytes += input.size();
            synchronized (inputQueue) {
                inputQueue.add(upgrade == null ? input : upgrade.apply(input));
            }
        }
    }

    /** Has all later input go through this conversion too, after any that it has already. */
    void convertInput(UnaryOperator<FrameBuffer> conversion) {
        synchronized (inputQueue) {
            UnaryOperator<FrameBuffer> earlier = upgrade;
            upgrade = earlier == null ? conversion : input -> conversion.apply(earlier.apply(input));
        }
    }

    /** Notes that input now comes in the simulation's present types. */
    void stopConverting() {
        synchronized (inputQueue) {
            upgrade = null;
        }
    }

    /**
     * The input limit belongs to the player number, not the slot. Otherwise rejoining a paused game would reset it, and
     * could fill the heap.
     */
    synchronized void inheritInputBytes(PlayerSlot earlier) {
        inputBytes = earlier.inputBytes;
    }

    /** Counts the ticks that begin after the release. One that began earlier has not delivered {@code PlayerLeft}. */
    void beforeTick() {
        if (releaseReason != null) ticksSinceRelease++;
        if (beforeTick != null) beforeTick.run();
    }

    /**
     * Sets what runs just before each tick takes its input, if anything does. It is called under the simulation's lock.
     */
    public void runBeforeEachTick(@Nullable Runnable action) {
        beforeTick = action;
    }

    /** Resets the input limit, and returns true once the player has left and the game has had time to react. */
    synchronized boolean afterTick() {
        inputBytes = 0;
        return ticksSinceRelease >= SETTLING_TICKS;
    }

    /** Why the slot was released, or null while it is held. */
    public @Nullable String releaseReason() {
        return releaseReason;
    }

    /** Tells the simulation that the player has left, once. */
    public synchronized void release(String reason) {
        if (releaseReason == null) {
            // Queued before the slot shows as released, so that the number's next player joins after this one has left.
            if (player != 0) {
                inputQueue.add(0, new PlayerLeft(player));
            }
            releaseReason = reason;
        }
    }

    /** Like {@link #release}, but sends no {@code PlayerLeft}: the game never saw this player, or has seen it leave. */
    public synchronized void releaseUnannounced() {
        if (releaseReason == null) releaseReason = "The number was given back.";
    }
}
