package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.command.InputQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which player numbers are in use in one simulation. It is used under the simulation's lock.
 *
 * <p>A number has at most one slot that is not released. A released slot stays listed while it <i>settles</i>: for the
 * two ticks in which the game learns that its player has left, and reacts.
 */
public final class PlayerSlots {
    private final InputQueue inputQueue;
    private final List<PlayerSlot> slots = new ArrayList<>();
    // A bit for each player who was present when the last tick began. The game has not seen any of them leave.
    private long playersOfLastTick;
    private @Nullable IntPredicate reserved;

    public PlayerSlots(InputQueue inputQueue) {
        this.inputQueue = inputQueue;
    }

    /** Sets which numbers {@link #freePlayer} must skip, because a server holds them for its accounts. */
    public void reserve(IntPredicate players) {
        reserved = players;
    }

    /** Disconnects the view that holds this number, if there is one. */
    public void disconnect(int player, String reason) {
        slots.stream().filter(slot -> slot.player() == player).forEach(slot -> slot.release(reason));
    }

    /**
     * The lowest number that is neither taken nor reserved, or 0 if there is none. A number is skipped while its last
     * player's entities or messages could still reach the next.
     *
     * @param withEntities bit n - 1 is set if player n owns an entity, or alone sees one
     */
    public int freePlayer(long withEntities) {
        for (int player = 1; player <= FrameWriter.MAX_PLAYERS; player++) {
            boolean leaving = isSettling(player) && ((withEntities | playersOfLastTick) >>> (player - 1) & 1) != 0;
            if (!isTaken(player) && !leaving && (reserved == null || !reserved.test(player))) return player;
        }
        return 0;
    }

    /** Whether a view or a seat holds this number now. */
    public boolean isTaken(int player) {
        return slots.stream().anyMatch(slot -> slot.player() == player && slot.releaseReason() == null);
    }

    /** Whether this number has a slot. If it is not taken, the game may still be reacting to its last player. */
    public boolean isSettling(int player) {
        return slots.stream().anyMatch(slot -> slot.player() == player);
    }

    /** Takes a player number, or 0 to watch. The game is not told until {@link PlayerSlot#announce}. */
    public PlayerSlot acquire(int player) {
        if (isTaken(player) && player != 0) {
            throw new IllegalStateException("Another view is player " + player + ". Close it, or join as another.");
        }
        PlayerSlot slot = new PlayerSlot(player, inputQueue);
        // The newest released slot stays listed, so that the number goes on settling if the new slot is withdrawn.
        boolean last = true;
        for (int i = slots.size() - 1; i >= 0; i--) {
            if (slots.get(i).player() == player && slots.get(i).releaseReason() != null) {
                if (last) slot.inheritInputBytes(slots.get(i));
                else slots.remove(i);
                last = false;
            }
        }
        slots.add(slot);
        return slot;
    }

    void remove(PlayerSlot slot) {
        slots.remove(slot);
    }

    public void beforeTick() {
        playersOfLastTick = 0;
        for (int i = 0; i < slots.size(); i++) {
            PlayerSlot slot = slots.get(i);
            if (slot.player() != 0 && slot.releaseReason() == null) playersOfLastTick |= 1L << (slot.player() - 1);
            slot.beforeTick();
        }
    }

    /** Drops the slots that have settled. */
    public void afterTick() {
        for (int i = slots.size() - 1; i >= 0; i--) {
            if (slots.get(i).afterTick()) slots.remove(i);
        }
    }

    void close() {
        for (PlayerSlot slot : slots) {
            slot.release("The simulation was closed.");
        }
        slots.clear();
    }
}
