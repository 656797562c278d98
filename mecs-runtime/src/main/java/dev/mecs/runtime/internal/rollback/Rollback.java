package dev.mecs.runtime.internal.rollback;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import dev.mecs.runtime.internal.replication.UpdateSource;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a lockstep peer's view from a second simulation, which runs ahead with the player's unconfirmed input.
 *
 * <p>That simulation's checkpoint is the confirmed state. To follow a confirmed tick or edit it goes back, repeats it,
 * and keeps a new checkpoint. Its publisher is held meanwhile, so the view gets only the difference between what two
 * frames show. The confirmed simulation is never changed from here. All but {@link #sent} is for the view's thread.
 */
public final class Rollback implements AutoCloseable {
    private static final int MAX_WINDOW = 64;

    private final HostedSimulation confirmed;
    private final HostedSimulation ahead;
    private final Publisher publisher;
    private final int window;
    // For how many ticks past its own a guess may still be confirmed. It is one second's worth.
    private final int patience;
    private final ArrivalClock clock;
    private final UnconfirmedInput input = new UnconfirmedInput();
    private final UpdateQueue confirmedUpdates = new UpdateQueue();
    private final FrameBuffer frames = new FrameBuffer();
    private @Nullable GuessedSpawns spawns;
    private @Nullable HeardMessages messages;
    private @Nullable UpdateSource view;
    private int player;
    private long confirmedTick;
    // The last tick that the second simulation has begun. It is past the confirmed one while there is a guess.
    private long aheadTick;
    private long shownTick;
    private boolean changed;
    // Set when running ahead has failed. Only another confirmed state can make it succeed.
    private boolean failed;

    /** Builds a second simulation of the game, which runs at most {@code window} ticks ahead of the confirmed one. */
    public Rollback(Simulation.Builder game, HostedSimulation confirmed, int window) {
        this.confirmed = confirmed;
        this.window = window;
        patience = confirmed.game().ticksPerSecond();
        clock = new ArrivalClock(confirmed.game().ticksPerSecond());
        ahead = HostedSimulation.build(game, false);
        publisher = ahead.publisher();
        publisher.hold(sent -> {
            if (aheadTick > confirmedTick) messages().guessed(sent, player);
        });
    }

    /** Returns a number of ticks that a user gave, if it is in range. */
    public static int checkWindow(int ticks) {
        if (ticks < 1 || ticks > MAX_WINDOW) {
            throw new IllegalArgumentException(
                    "Rollback cannot run " + ticks + " ticks ahead. Give 1 to " + MAX_WINDOW + ", such as 8.");
        }
        return ticks;
    }

    /** Notes one frame of input that has gone to the server. Any thread may call this. */
    public void sent(FrameBuffer frame, long now) {
        input.add(frame, now);
    }

    /** Follows a restore of the confirmed simulation. It must be the first thing that this is told. */
    public void restored(Snapshot snapshot, int viewer) {
        player = viewer;
        if (spawns != null) spawns.close();
        ahead.restore(snapshot);
        confirmedTick = ahead.tickNumber();
        aheadTick = confirmedTick;
        shownTick = confirmedTick;
        spawns = new GuessedSpawns(ahead.store());
        messages = new HeardMessages(ahead.typeRegistry(), spawns);
        input.clear();
        clock.reset();
        if (view == null) {
            view = ahead.betweenTicks(
                    () -> publisher.subscribeLocal(ahead.playerSlots().acquire(viewer), false, confirmedTick));
        }
    }

    /** Follows a tick of the confirmed simulation, which came from the server at that time. Times are nanoseconds. */
    public void ticked(FrameBuffer confirmedInput, long arrived, float speed, long roundTrip) {
        goBack();
        aheadTick = ++confirmedTick;
        publisher.setSpeed(speed);
        clock.arrived(confirmedTick, arrived, speed, roundTrip);
        input.confirm(confirmedInput);
        if (clock.hasRunForASecond()) input.dropThrough(confirmedTick - patience);
        repeat(() -> ahead.tick(confirmedInput));
    }

    /** Follows an edit of the confirmed simulation. */
    public void edited(FrameBuffer command, int times) {
        goBack();
        repeat(() -> ahead.edit(command, times));
    }

    private void repeat(Runnable step) {
        changed = true;
        failed = false;
        try {
            step.run();
            spawns().advanced(confirmedTick, false);
        } catch (RuntimeException notInTheConfirmedRun) {
            // Only a game that is not deterministic gets here. The confirmed state is sound, so play goes on from it.
            restored(confirmed.snapshot(), player);
        }
    }

    /**
     * Runs ahead to the tick that is due, and appends what the view needs to show it.
     *
     * @param source this player's updates from the confirmed simulation, of which only the messages are used
     * @param mayRunAhead false to show the confirmed state
     */
    public void show(UpdateSource source, UpdateQueue into, long now, boolean mayRunAhead) {
        long firstNew = input.place(clock, now, confirmedTick);
        long due = mayRunAhead && !failed ? dueTick(now) : confirmedTick;
        if (due < aheadTick || firstNew <= aheadTick) goBack();
        try {
            runTo(due);
        } catch (RuntimeException failure) {
            // The guess may be wrong, so this is no desync. The input that led here is not guessed with again.
            failed = true;
            input.dropThrough(aheadTick);
            goBack();
        }
        UpdateSource updates = Objects.requireNonNull(view);
        updates.receive(into);
        source.receive(confirmedUpdates);
        if (changed) publish(updates, into);
        confirmedUpdates.clear();
    }

    /**
     * While the server ticks, the view never steps back in time. When it stops, the view goes back to the confirmed
     * tick, unless that would have it shown an entity twice.
     */
    private long dueTick(long now) {
        long wanted = confirmedTick;
        if (clock.isRunning(now)) {
            wanted = Math.max(shownTick, Math.max(clock.tickAt(now), input.overdueTick(clock, now, confirmedTick)));
        } else if (spawns().isShowingGuesses()) {
            wanted = Math.max(shownTick, confirmedTick + 1);
        }
        return Math.max(confirmedTick, Math.min(wanted, confirmedTick + window));
    }

    private void runTo(long tick) {
        while (aheadTick < tick) {
            if (aheadTick == confirmedTick) ahead.keepCheckpoint();
            changed = true;
            ahead.tick(input.of(++aheadTick, confirmedTick, frames));
            spawns().advanced(aheadTick, true);
        }
    }

    private void goBack() {
        if (aheadTick > confirmedTick) {
            ahead.goBack();
            aheadTick = confirmedTick;
            changed = true;
            spawns().wentBack();
            messages().wentBack();
        }
    }

    private void publish(UpdateSource updates, UpdateQueue into) {
        frames.clear();
        LongList recipients = messages().passOn(confirmedUpdates.messages(), frames);
        clearHandles(recipients, updates, into);
        // These messages come before the delta in the queue, and so become part of its update.
        into.messages().append(frames);
        messages().dropThrough(confirmedTick - window - patience);
        spawns().dropThrough(confirmedTick - window - patience);
        FrameBuffer early = messages().takeEarly(this::isLeaving, confirmedTick);
        ahead.betweenTicks(() -> {
            publisher.publishHeld(aheadTick, early, recipients);
            return true;
        });
        updates.receive(into);
        shownTick = aheadTick;
        changed = false;
    }

    /**
     * Takes out of the view each entity whose handle is wrong now, or whose index the copy of a message's recipient
     * needs. If the entity is still there, its row waits under a spare handle, so that the view keeps it.
     */
    private void clearHandles(LongList recipients, UpdateSource updates, UpdateQueue into) {
        Map<Long, Long> moves = spawns().show();
        for (int i = 0; i < recipients.size(); i++) {
            long holder = ahead.store().entities().aliveAt((int) recipients.get(i));
            if (holder != recipients.get(i)) moves.putIfAbsent(holder, holder);
        }
        LongList revoked = new LongList();
        LongMap spares = new LongMap();
        ByteWriter parked = new ByteWriter();
        moves.forEach((entity, next) -> {
            if (!publisher.hasPublished(entity)) return;
            revoked.add(entity);
            if (next == 0) return;
            spares.put(next, 1L << Integer.SIZE | (spawns().spareIndex() + spares.size()));
            for (long handle : new long[] {entity, spares.get(next), next}) parked.fixed(Long.BYTES, handle);
        });
        if (revoked.size() == 0) return;
        // A spawn that ends in the frame in which it moves never has its new handle in the view.
        FrameBuffer last = messages().takeEarly(entity -> spares.contains(entity) && !isAlive(entity), confirmedTick);
        messages().readdress(last, spares::get, into.messages());
        publisher.revoke(revoked, shownTick, parked.size() == 0 ? null : parked);
        updates.receive(into);
    }

    private boolean isAlive(long entity) {
        return ahead.store().entities().locate(entity) >= 0;
    }

    private boolean isLeaving(long entity) {
        return publisher.hasPublished(entity) && !isAlive(entity);
    }

    private GuessedSpawns spawns() {
        return Objects.requireNonNull(spawns);
    }

    private HeardMessages messages() {
        return Objects.requireNonNull(messages);
    }

    /** Why the view can be fed no more, such as a full heap, or null. */
    public @Nullable String disconnected() {
        return view == null ? null : view.disconnected();
    }

    @Override
    public void close() {
        ahead.close();
    }
}
