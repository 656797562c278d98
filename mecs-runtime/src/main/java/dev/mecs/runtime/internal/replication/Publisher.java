package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.codec.TypeDescriptions;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Passes a simulation's changes and messages to its views, after each tick, edit and restore. The simulation calls it
 * under its lock.
 *
 * <p>The {@link ReplicatedState} exists only while there is a subscriber, so without views this costs nothing. A
 * failure here disconnects views, and never fails the simulation.
 */
public final class Publisher {
    private static final FrameBuffer NO_MESSAGES = new FrameBuffer();
    private static final String COPY = "the copy of the world that views are fed from";

    private Store store;
    private ComponentTimers timers;
    private GameVersion version;
    private final PlayerSlots slots;
    private final List<Subscriber> subscribers = new ArrayList<>();
    // It owns the replicated state, and is null while there is none.
    private @Nullable UpdateWriter writer;
    private volatile float speed = 1;
    private boolean counting;
    private @Nullable Consumer<FrameBuffer> holder;

    public Publisher(Store store, ComponentTimers timers, GameVersion version, PlayerSlots slots) {
        this.version = version;
        this.timers = timers;
        this.store = store;
        this.slots = slots;
    }

    /** Sets how fast ticks come, so that views interpolate at that rate. Any thread may call this. */
    public void setSpeed(float factor) {
        speed = factor;
    }

    public float speed() {
        return speed;
    }

    /** Starts to count what each view is sent, from zero, or stops. Views that are counted share no encoding. */
    public void countBytes(boolean wanted) {
        counting = wanted;
        subscribers.forEach(this::count);
    }

    private void count(Subscriber subscriber) {
        subscriber.counts = counting
                ? new ByteCounts(subscriber.slot.player(), subscriber.interest.horizon, store.typeRegistry())
                : null;
    }

    /** The counts of the present views, in the order in which they came, or none unless {@link #countBytes} is on. */
    public List<ByteCounts> byteCounts() {
        return subscribers.stream()
                .map(subscriber -> subscriber.counts)
                .filter(Objects::nonNull)
                .toList();
    }

    /**
     * Subscribes a view in this process, with the present state already queued. Its player is announced once the view
     * has taken that state.
     *
     * @param seesAll whether the view, which only watches, also gets hidden entities and every player's components
     * @throws IllegalStateException if the heap is too full. The slot is then withdrawn
     */
    public LocalSubscriber subscribeLocal(PlayerSlot slot, boolean seesAll, long tick) {
        return subscribe(
                slot, () -> new LocalSubscriber(slot, seesAll ? Visibility.ALL_SEEING : slot.player(), version), tick);
    }

    /**
     * Subscribes a view across a network. Announce its player only afterwards, so that a refusal leaves no trace.
     *
     * @throws IllegalStateException if the heap is too full. The slot is then withdrawn
     */
    public RemoteSubscriber subscribeRemote(PlayerSlot slot, long tick) {
        return subscribe(slot, () -> new RemoteSubscriber(slot, store.typeRegistry()), tick);
    }

    private <S extends Subscriber> S subscribe(PlayerSlot slot, Supplier<S> factory, long tick) {
        edited(tick);
        try {
            S subscriber = factory.get();
            count(subscriber);
            subscriber.publish(writer != null ? writer : openState(), DeltaKind.WHOLE, tick, speed);
            subscribers.add(subscriber);
            return subscriber;
        } catch (OutOfMemoryError | IllegalStateException failure) {
            withdraw(slot);
            throw refusal(failure);
        }
    }

    /** Undoes {@link #subscribeLocal} for a view that failed before it took its first state. */
    public void withdraw(UpdateSource source) {
        if (source instanceof LocalSubscriber local && !local.isAccepted()) {
            withdraw(local.slot);
        }
    }

    /** Frees the number of a player that was never announced, and all that was kept for it. The game is not told. */
    public void withdraw(PlayerSlot slot) {
        slots.remove(slot);
        for (int i = subscribers.size() - 1; i >= 0; i--) {
            if (subscribers.get(i).slot == slot) subscribers.remove(i);
        }
        dropUnused();
    }

    /** Publishes a tick's changes, and the messages that it sent. */
    public void ticked(long tick, FrameBuffer sent) {
        if (holder == null) publishChanges(tick, sent, true);
        else holder.accept(sent);
    }

    /** Publishes the host's edits without waiting for a tick. */
    public void edited(long tick) {
        if (holder == null) publishChanges(tick, NO_MESSAGES, false);
    }

    /**
     * From now on, ticks and edits reach the views only through {@link #publishHeld}, and each tick's messages go to
     * the listener instead. A restore still resets them at once.
     */
    public void hold(Consumer<FrameBuffer> listener) {
        holder = listener;
    }

    /** Whether this entity was alive when changes were last published. */
    public boolean hasPublished(long entity) {
        return writer != null && writer.state().knows(entity);
    }

    /**
     * Takes published entities from the views in this process, since their handles now mean other entities. The next
     * {@link #publishHeld} brings those as new ones.
     *
     * @param moves tells the views which of them will come back, and under which handles
     */
    public void revoke(LongList handles, long publishedTick, @Nullable ByteWriter moves) {
        if (writer == null) return;
        for (Subscriber subscriber : subscribers) {
            if (subscriber instanceof LocalSubscriber local) {
                local.revoke(writer, handles, publishedTick, speed, moves);
            }
        }
        for (int i = 0; i < handles.size(); i++) {
            if (hasPublished(handles.get(i))) writer.state().forget((int) handles.get(i));
        }
    }

    /**
     * Publishes the net difference since the last time, with these messages.
     *
     * @param restated entities that get an entry in any case, so that a view can put a copy of one in for a message
     */
    public void publishHeld(long tick, FrameBuffer sent, LongList restated) {
        for (Subscriber subscriber : subscribers) {
            if (subscriber instanceof LocalSubscriber local) local.toRestate.addAll(restated);
        }
        publishChanges(tick, sent, true);
    }

    private void publishChanges(long tick, FrameBuffer sent, boolean ticked) {
        // No local variable may hold the writer, since the handler needs the memory of the replicated state.
        try {
            dropUnused();
            if (writer != null && (writer.refresh(sent, subscribers) || ticked)) {
                publish(writer, DeltaKind.CHANGES, tick, ticked);
            }
        } catch (OutOfMemoryError | IllegalStateException failure) {
            disconnectAll(failure);
        }
    }

    private void publish(UpdateWriter current, DeltaKind kind, long tick, boolean ticked) {
        for (int i = 0; i < subscribers.size(); i++) {
            Subscriber subscriber = subscribers.get(i);
            try {
                subscriber.publish(current, kind, tick, speed);
                if (ticked) subscriber.ticked();
            } catch (IllegalStateException tooLarge) {
                subscriber.dropState();
                subscriber.slot.release(String.valueOf(tooLarge.getMessage()));
            }
        }
    }

    /** Frees the replicated state. It must be called before a restore, which that state cannot follow. */
    public void dropState() {
        if (writer != null) {
            writer.close();
            writer = null;
        }
    }

    /** Resets every view to the restored state. */
    public void restored(long tick) {
        publishWhole(DeltaKind.RESET, tick);
    }

    /** Has the input of the views in this process converted, until each has followed a reload. */
    public void convertLocalInput(UnaryOperator<FrameBuffer> conversion) {
        for (Subscriber subscriber : subscribers) {
            if (subscriber instanceof LocalSubscriber) subscriber.slot.convertInput(conversion);
        }
    }

    /** Feeds the views from a reloaded simulation's store, in which each handle means what it did. */
    public void reloaded(Store next, ComponentTimers nextTimers, GameVersion nextVersion, long tick) {
        boolean sameTypes = TypeDescriptions.agree(
                version.game().records(), nextVersion.game().records());
        dropState();
        store = next;
        timers = nextTimers;
        version = nextVersion;
        for (Subscriber subscriber : subscribers) {
            subscriber.reloaded(version, sameTypes);
            count(subscriber);
        }
        publishWhole(DeltaKind.WHOLE, tick);
    }

    private void publishWhole(DeltaKind kind, long tick) {
        dropDisconnected();
        try {
            if (!subscribers.isEmpty()) {
                // Lets the old state be collected before the new one is built.
                subscribers.forEach(Subscriber::dropState);
                publish(openState(), kind, tick, false);
            }
        } catch (OutOfMemoryError | IllegalStateException failure) {
            disconnectAll(failure);
        }
    }

    private UpdateWriter openState() {
        Heap.checkSpace(ReplicatedState.bytesFor(store), COPY);
        ReplicatedState state = new ReplicatedState(store, timers);
        try {
            state.refresh();
            writer = new UpdateWriter(store, state);
            return writer;
        } catch (OutOfMemoryError full) {
            state.close();
            throw full;
        }
    }

    /** Gives up on all views. The simulation is sound, and goes on without them. */
    private void disconnectAll(Throwable failure) {
        dropState();
        for (int i = 0; i < subscribers.size(); i++) {
            subscribers.get(i).dropState();
        }
        String reason = String.valueOf(refusal(failure).getMessage());
        subscribers.forEach(subscriber -> subscriber.slot.release(reason));
        subscribers.clear();
    }

    private static IllegalStateException refusal(Throwable failure) {
        return failure instanceof IllegalStateException refused ? refused : Heap.refusal(COPY, failure);
    }

    /** Drops the subscribers that have left, and with the last of them the replicated state. */
    private void dropUnused() {
        if (writer != null) {
            dropDisconnected();
            if (subscribers.isEmpty()) dropState();
        }
    }

    private void dropDisconnected() {
        for (int i = subscribers.size() - 1; i >= 0; i--) {
            if (subscribers.get(i).slot.releaseReason() != null) subscribers.remove(i);
        }
    }

    /** Synchronized, since the simulation's lock is closed by now and two threads may be closing at once. */
    public synchronized void close() {
        slots.close();
        subscribers.clear();
    }
}
