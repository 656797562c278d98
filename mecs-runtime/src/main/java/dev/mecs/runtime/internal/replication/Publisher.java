package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A simulation's end of its views. The simulation calls it under its lock. With no view, it costs nothing. */
public final class Publisher {
    private static final FrameBuffer NOTHING = new FrameBuffer();

    private static final String COPY = "the copy of the world that views are fed from";

    private final World world;
    private final Store store;
    private final InputQueue inputQueue;
    private final List<Subscriber> subscribers = new ArrayList<>();
    // A released one stays until its number has settled.
    private final List<PlayerSlot> slots = new ArrayList<>();
    private @Nullable Source source;
    // The game has yet to hear that one of these has left.
    private long playersOfLastTick;
    private volatile float speed = 1;
    private IntPredicate reserved = player -> false;

    private record Source(ReplicatedState state, DeltaWriter writer, MessageWriter sent) {}

    public Publisher(World world, InputQueue inputQueue) {
        this.world = world;
        store = world.store();
        this.inputQueue = inputQueue;
    }

    /** Says how fast ticks come, so that views blend at that rate. Any thread may call this. */
    public void setSpeed(float factor) {
        speed = factor;
    }

    public float speed() {
        return speed;
    }

    /** Keeps {@link #freePlayer} from giving the numbers that a server holds for its accounts. */
    public void reserve(IntPredicate players) {
        reserved = players;
    }

    /** Disconnects the view that holds this number, if there is one. */
    public void disconnect(int player, String reason) {
        slots.stream().filter(slot -> slot.player() == player).forEach(slot -> slot.release(reason));
    }

    /**
     * The lowest player that nobody has claimed or reserved, or 0 if there is none. A number is passed over while its
     * last player's entities or messages could still reach the next.
     *
     * @param withEntities bit n - 1 is set if player n owns an entity, or alone sees one
     */
    public int freePlayer(long withEntities) {
        for (int player = 1; player <= FrameWriter.MAX_PLAYERS; player++) {
            boolean leaving = isSettling(player) && ((withEntities | playersOfLastTick) >>> (player - 1) & 1) != 0;
            if (!isTaken(player) && !leaving && !reserved.test(player)) return player;
        }
        return 0;
    }

    /** Whether a view or a seat holds this number now. */
    public boolean isTaken(int player) {
        return slots.stream().anyMatch(slot -> slot.player() == player && slot.releaseReason() == null);
    }

    /** Whether the game may still be dealing with the last player that had this free number. */
    public boolean isSettling(int player) {
        return slots.stream().anyMatch(slot -> slot.player() == player);
    }

    /** Takes a player's number, or 0 to watch. The player is not announced yet. */
    public PlayerSlot claim(int player) {
        if (isTaken(player) && player != 0) {
            throw new IllegalStateException("Another view is player " + player + ". Close it, or join as another.");
        }
        PlayerSlot slot = new PlayerSlot(player, inputQueue);
        // The last one stays, so that the number goes on settling if this one is withdrawn.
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

    /**
     * A feed for a view in this process, which holds the present state. It announces the player once the view has taken
     * that state. A refusal is as for {@link #tap}.
     */
    public UpdateSource link(PlayerSlot slot, long tick) {
        return subscribe(slot, () -> new LocalSubscriber(slot, slot.player()), tick);
    }

    /** Likewise for a watcher, from whom no entity and no player's component is hidden. */
    public UpdateSource linkToAll(long tick) {
        PlayerSlot slot = claim(0);
        return subscribe(slot, () -> new LocalSubscriber(slot, Visibility.ALL_SEEING), tick);
    }

    /**
     * A source of deltas for a view elsewhere. Announce the claim afterwards, so that a refusal leaves no trace.
     *
     * @throws IllegalStateException if the heap has no room. The claim is then withdrawn
     */
    public RemoteSubscriber tap(PlayerSlot slot, long tick) {
        return subscribe(
                slot, () -> new RemoteSubscriber(slot, store.typeRegistry().size()), tick);
    }

    private <S extends Subscriber> S subscribe(PlayerSlot slot, Supplier<S> factory, long tick) {
        edited(tick);
        try {
            S subscriber = factory.get();
            greet(subscriber, source != null ? source : open(), tick);
            subscribers.add(subscriber);
            return subscriber;
        } catch (OutOfMemoryError | IllegalStateException failure) {
            withdraw(slot);
            throw refusal(failure);
        }
    }

    private void greet(Subscriber subscriber, Source current, long tick) {
        subscriber.publish(current.writer(), DeltaKind.WHOLE, tick, speed, current.sent());
    }

    /** Takes back a feed of {@link #link} whose view could not start. */
    public void withdraw(UpdateSource source) {
        if (source instanceof LocalSubscriber link && !link.isAccepted()) {
            withdraw(link.slot);
        }
    }

    /** Frees the number of a player that was never announced, and all that was kept for it. The game is not told. */
    public void withdraw(PlayerSlot slot) {
        slots.remove(slot);
        for (int i = subscribers.size() - 1; i >= 0; i--) {
            if (subscribers.get(i).slot == slot) subscribers.remove(i);
        }
        sourceIfWatched();
    }

    private static IllegalStateException refusal(Throwable failure) {
        return failure instanceof IllegalStateException refused ? refused : Heap.refusal(COPY, failure);
    }

    private Source open() {
        Heap.checkRoom(ReplicatedState.bytesFor(store), COPY);
        ReplicatedState state = new ReplicatedState(world);
        try {
            state.refresh();
            DeltaWriter writer = new DeltaWriter(state, store.typeRegistry().size());
            source = new Source(state, writer, new MessageWriter(store, state, writer));
            return source;
        } catch (OutOfMemoryError full) {
            state.close();
            throw full;
        }
    }

    public void ticking() {
        playersOfLastTick = 0;
        for (int i = 0; i < slots.size(); i++) {
            PlayerSlot slot = slots.get(i);
            if (slot.player() != 0 && slot.releaseReason() == null) playersOfLastTick |= 1L << (slot.player() - 1);
            slot.ticking();
        }
    }

    public void ticked(long tick, FrameBuffer sent) {
        for (int i = slots.size() - 1; i >= 0; i--) {
            if (slots.get(i).ticked()) slots.remove(i);
        }
        update(tick, sent, true);
    }

    /** Shows edits without waiting for a tick. */
    public void edited(long tick) {
        update(tick, NOTHING, false);
    }

    private void update(long tick, FrameBuffer sent, boolean evenIfUnchanged) {
        try {
            if (sourceIfWatched() != null) {
                takeAndPublish(Objects.requireNonNull(source), tick, sent, evenIfUnchanged);
            }
        } catch (OutOfMemoryError | IllegalStateException failure) {
            disconnectAll(failure);
        }
    }

    // A method of its own, so that no variable holds the replicated state when the handler needs its memory.
    private void takeAndPublish(Source current, long tick, FrameBuffer sent, boolean evenIfUnchanged) {
        current.sent().take(sent);
        if (current.state().refresh() || evenIfUnchanged) {
            publish(current, DeltaKind.CHANGES, tick);
        }
    }

    /** The views cannot be fed any longer. That is no fault of the simulation, which goes on without them. */
    private void disconnectAll(Throwable failure) {
        dropState();
        for (int i = 0; i < subscribers.size(); i++) {
            subscribers.get(i).setWriter(null);
        }
        String reason = String.valueOf(refusal(failure).getMessage());
        subscribers.forEach(subscriber -> subscriber.slot.release(reason));
        subscribers.clear();
    }

    /** Called before a restore, which the replicated state could not follow. */
    public void dropState() {
        if (source != null) {
            source.state().close();
            source = null;
        }
    }

    public void restored(long tick) {
        reopen(() -> publish(open(), DeltaKind.RESET, tick));
    }

    /**
     * Called after {@link #dropState}, once the state is again exactly what the views were last told. They hear nothing
     * of what happened in between.
     */
    public void rolledBack() {
        reopen(() -> {
            DeltaWriter writer = open().writer();
            subscribers.forEach(subscriber -> subscriber.setWriter(writer));
        });
    }

    private void reopen(Runnable opening) {
        dropDisconnected();
        try {
            if (!subscribers.isEmpty()) {
                // The old replicated state makes room for the new one.
                subscribers.forEach(subscriber -> subscriber.setWriter(null));
                opening.run();
            }
        } catch (OutOfMemoryError | IllegalStateException failure) {
            disconnectAll(failure);
        }
    }

    private void publish(Source current, DeltaKind kind, long tick) {
        for (int i = 0; i < subscribers.size(); i++) {
            Subscriber subscriber = subscribers.get(i);
            try {
                subscriber.publish(current.writer(), kind, tick, speed, current.sent());
            } catch (IllegalStateException tooLarge) {
                subscriber.setWriter(null);
                subscriber.slot.release(String.valueOf(tooLarge.getMessage()));
            }
        }
    }

    private @Nullable Source sourceIfWatched() {
        if (source != null) {
            dropDisconnected();
            if (subscribers.isEmpty()) {
                dropState();
            }
        }
        return source;
    }

    private void dropDisconnected() {
        for (int i = subscribers.size() - 1; i >= 0; i--) {
            if (subscribers.get(i).slot.releaseReason() != null) {
                subscribers.remove(i);
            }
        }
    }

    /** The lock is closed by now, so it does not keep two closing threads apart. */
    public synchronized void close() {
        slots.forEach(slot -> slot.release("The simulation was closed."));
        slots.clear();
        subscribers.clear();
    }
}
