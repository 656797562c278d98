package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.server.RoomLifecycle.Closing;
import dev.mecs.runtime.internal.net.server.RoomLifecycle.Outcome;
import dev.mecs.runtime.internal.net.server.save.RoomSaver;
import dev.mecs.runtime.internal.net.server.seat.LockstepRelay;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.internal.net.server.seat.Seats;
import dev.mecs.runtime.net.PlayerTraffic;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.spi.GameDescriptor;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Room} as a task that schedules itself. In each <i>turn</i> it reads its clients' input, ticks,
 * sends updates, and starts a save if one is due.
 *
 * <p>Only one turn runs at a time, under the simulation's lock. Other threads hand it work through a {@link TaskQueue}.
 */
final class LiveRoom implements Room {
    /** However briefly empty rooms are held, the client that opens one needs time to get in. */
    private static final long MIN_FIRST_HOLD_NANOS = 1_000_000_000;

    private final String name;
    private final ServerContext context;
    private final HostedSimulation simulation;
    private final Runner runner;
    private final @Nullable LockstepRelay relay;
    private final Seats seats;
    private final PlayerReporter playerReporter;
    private final RoomFailures failures;
    private final @Nullable RoomSaver saver;
    private final RoomVersion version;
    private final TickPacer pacer;
    private final TaskQueue tasks = new TaskQueue();
    private final RoomLifecycle lifecycle;
    private final Runnable turn = this::turn;
    private final Runnable step = this::step;

    private volatile @Nullable Thread turnThread;
    private volatile @Nullable CloseReason stall;
    private volatile long turns;
    private @Nullable Long stopDeadline;
    private volatile boolean shutDownStarted;
    private long heldUntil;
    private long tickStart;

    /**
     * Takes ownership of the simulation, and restores the saved seats before anyone else can take their numbers.
     * {@code unregister} runs when another room may have the name.
     */
    LiveRoom(
            String name,
            ServerContext context,
            HostedSimulation simulation,
            @Nullable SavedRoom saved,
            Runnable unregister) {
        this.name = name;
        this.context = context;
        this.simulation = simulation;
        GameDescriptor game = simulation.typeRegistry().game();
        relay = context.recordings() == null
                ? null
                : new LockstepRelay(simulation, context.recordings(), name, context.revealsHidden(), this::desynced);
        playerReporter = new PlayerReporter(this, context);
        seats = new Seats(simulation, relay, context.limits(), playerReporter);
        version = new RoomVersion(context, simulation, seats, relay);
        failures = new RoomFailures(this, context, seats);
        saver = context.newSaver(name, simulation, new Saved());
        lifecycle = new RoomLifecycle(context, saver, () -> {
            unregister.run();
            tasks.close();
        });
        runner = Runner.of(simulation)
                .beforeTick(() -> tickStart = context.transport().now())
                .afterTick(this::ticked);
        long now = context.transport().now();
        heldUntil = now + Math.max(MIN_FIRST_HOLD_NANOS, context.limits().emptyRoomHold);
        pacer = new TickPacer(game.ticksPerSecond(), context.limits().updatesPerSecond, now);
        try {
            if (saved != null) simulation.betweenTicks(() -> resume(saved, now));
        } catch (RuntimeException | Error e) {
            if (relay != null) relay.close();
            throw e;
        }
        simulation.listenToReloads(version);
        simulation.host(failures);
    }

    private void resume(SavedRoom saved, long now) {
        lifecycle.keep();
        if (saved.paused()) runner.pause();
        List<Integer> unknown = seats.restore(saved, context.hasAccounts(), now);
        if (context.hasAccounts() && !unknown.isEmpty()) {
            context.warn(
                    "The save of " + this + " has entities of the players " + unknown + ", but not their accounts."
                            + " Nobody gets those numbers until the entities are gone, or the host calls"
                            + " room.release(\"\").",
                    null);
        }
    }

    /** Tells the listeners, and starts to tick. */
    void start() {
        context.stats().rooms.increment();
        turnThread = Thread.currentThread();
        guarded(() -> {
            context.notifyListeners(listener -> listener.roomOpened(this));
            seats.save(false).seats().forEach(playerReporter::restored);
        });
        turnThread = null;
        context.transport().schedule(turn, 0);
    }

    /**
     * Refuses a call that waits for this room to close, if this thread runs or blocks the room and so would deadlock.
     */
    void checkMayAwait(String call) {
        if (Thread.currentThread().equals(turnThread)) {
            throw new IllegalStateException(call + " was called on the thread of " + this
                    + ", and would wait for that room to close. Call it from another thread, or after room.ended().");
        }
        if (simulation.isHeld()) {
            throw new IllegalStateException(call + " was called inside betweenTicks of " + this
                    + ", which cannot close until that ends. Call it before or after.");
        }
    }

    RoomVersion version() {
        return version;
    }

    RoomLifecycle lifecycle() {
        return lifecycle;
    }

    /**
     * Queues the seating of a client. {@code connection} is empty if the client has gone meanwhile, {@code refuse} gets
     * the reason if there is no seat, and {@code ifClosed} runs if the room closes first. A new player waits for its
     * number to settle, unless the room is paused and that cannot happen.
     */
    void admit(
            Supplier<Optional<Connection>> connection,
            Hello hello,
            String account,
            Consumer<String> refuse,
            Runnable ifClosed) {
        tasks.add(
                () -> runner.isPaused() || !seats.isSettling(hello, account),
                () -> connection
                        .get()
                        // The room may have been reloaded since the handshake compared the games.
                        .flatMap(taken -> version.difference(hello)
                                .or(() -> seats.admit(
                                        taken,
                                        hello,
                                        account,
                                        context.transport().now())))
                        .ifPresent(refuse),
                ifClosed);
    }

    /** Queues {@link Seats#extendHold}. */
    void extendHold(Hello hello) {
        tasks.add(() -> seats.extendHold(hello, context.transport().now()));
    }

    /** Saves the room for a restart, and closes it. A save that fails is tried again until the deadline. */
    void interrupt(long deadline) {
        tasks.add(() -> stopDeadline = deadline);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One turn runs at a time.
    private void turn() {
        turnThread = Thread.currentThread();
        guarded(step);
        if (lifecycle.isClosing()) {
            finish();
            return;
        }
        turnThread = null;
        turns++;
        if (stall != null) stall = null;
        long now = context.transport().now();
        context.stats().lateTicks.add(pacer.advance(now));
        context.transport().schedule(turn, pacer.due() - now);
    }

    // Through betweenTicks, so that a call from another thread waits for the lock instead of failing the room.
    private void guarded(Runnable action) {
        try {
            simulation.betweenTicks(action);
        } catch (RuntimeException | Error e) {
            lifecycle.close(new Closing(Outcome.FAILED, CloseReason.of(RoomFailures.reasonFor(e)), e));
        }
    }

    private void step() {
        long now = context.transport().now();
        seats.receive(now);
        if (!tasks.isEmpty()) {
            tasks.run(() -> !lifecycle.isClosing() && stopDeadline == null);
        }
        if (!seats.isEmpty()) {
            heldUntil = now + context.limits().emptyRoomHold;
        }
        boolean idle = seats.isEmpty() && !lifecycle.isPinned() && now - heldUntil > 0 && tasks.isEmpty();
        boolean stopping = lifecycle.isClosing() || stopDeadline != null;
        if (!idle && !stopping) {
            runner.update(pacer.turnSeconds());
        }
        if (relay != null) relay.checkNothingIsHidden();
        seats.notePace(runner.isPaused() || simulation.isPausedByFailure(), stopping);
        seats.send(pacer.isUpdateDue() || stopping, context.transport().now());
        if (!lifecycle.isClosing()) saveOrClose(idle, context.transport().now());
        // This is done under the same lock, so that no edit falls between the last save and the close.
        if (lifecycle.isClosing()) shutDown();
    }

    private void saveOrClose(boolean idle, long now) {
        if (stopDeadline != null) {
            if (saver == null || lifecycle.wasEnded() || saver.trySaveLast(now, stopDeadline)) {
                String reason = "The server has stopped.";
                lifecycle.close(new Closing(
                        Outcome.INTERRUPTED, saver == null ? CloseReason.of(reason) : CloseReason.lost(reason), null));
            }
            return;
        }
        boolean closing = idle && lifecycle.closeIdle(saver == null || saver.isCurrent());
        if (!closing && saver != null) {
            if (idle) saver.makeDue(now);
            saver.poll(now);
        }
    }

    private void ticked() {
        long nanos = context.transport().now() - tickStart;
        ServerCounters stats = context.stats();
        stats.ticks.increment();
        stats.addDrops(simulation.lastTick());
        if (tickStart - pacer.due() > pacer.tickNanos()) stats.lateTicks.increment();
        if (nanos > pacer.tickNanos()) stats.overruns.increment();
        if (relay != null) relay.afterTick();
        failures.dropSenders();
        context.notifyListeners(listener -> listener.ticked(this, nanos));
    }

    private void finish() {
        try {
            // Under the lock, since a thread of the host may still be editing, which touches the seats.
            if (!shutDownStarted) simulation.betweenTicks(() -> shutDown());
        } catch (IllegalStateException closedByAFailedRestore) {
            if (!shutDownStarted) shutDown();
        } finally {
            turnThread = null;
            Closing why = lifecycle.reason();
            lifecycle.release(why.outcome(), why.cause());
        }
    }

    private void shutDown() {
        Closing why = lifecycle.reason();
        shutDownStarted = true;
        // A room that was abandoned has been reported already.
        if (why.cause() != null && !lifecycle.isReleased()) failures.roomFailed(why.cause());
        if (why.outcome() == Outcome.INTERRUPTED && saver != null) playerReporter.seatsAreSaved();
        seats.close(why.closeReason());
        context.notifyListeners(listener -> listener.roomClosed(this));
        simulation.host(null);
        runner.close();
        if (relay != null) relay.close();
        try {
            simulation.close();
        } catch (UncheckedIOException e) {
            context.warn("The recording of " + this + " could not be written.", e);
        }
    }

    /** The thread that is running the room's turn, or null between two. */
    @Nullable
    Thread turnThread() {
        return lifecycle.isReleased() ? null : turnThread;
    }

    /** How many turns have ended. */
    long turns() {
        return turns;
    }

    /** What clients are told while the room hangs, or null. */
    @Nullable
    CloseReason stall() {
        return stall;
    }

    /** Tells the clients why nothing comes. They keep trying, since the room may yet go on. */
    void stalled(String reason) {
        CloseReason why = CloseReason.lost(reason);
        stall = why;
        seats.interrupt(why);
    }

    /** Closes a room whose thread is stuck, from another thread. If the stuck one returns, it only frees the memory. */
    void abandon(CloseReason closeReason, Throwable cause) {
        if (lifecycle.isReleased()) return;
        Closing why = lifecycle.wasEnded()
                ? lifecycle.markEnded(closeReason.reason())
                : new Closing(Outcome.FAILED, closeReason, cause);
        lifecycle.close(why);
        seats.interrupt(why.closeReason());
        playerReporter.clear();
        failures.roomAbandoned(cause);
        lifecycle.release(why.outcome(), cause);
    }

    private void desynced(int player, long tick, String text) {
        context.warn(this + ": " + text, null);
        context.notifyListeners(listener -> listener.desynced(this, player, tick));
    }

    /** Has the room saved, if the server saves. */
    Future<?> requestSave() {
        return saver == null ? CompletableFuture.completedFuture(null) : saver.request();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Simulation simulation() {
        return simulation;
    }

    @Override
    public Runner runner() {
        return runner;
    }

    @Override
    public SortedMap<Integer, String> players() {
        return playerReporter.players();
    }

    @Override
    public SortedMap<Integer, PlayerTraffic> traffic() {
        return simulation.betweenTicks(seats::traffic);
    }

    @Override
    public Simulation.Profiling profileTraffic() {
        return seats.profileTraffic();
    }

    @Override
    public SortedMap<Integer, String> accounts() {
        return seats.accounts();
    }

    @Override
    public void release(String account) {
        Preconditions.checkNotNull(account, "The account");
        tasks.add(() -> seats.releaseAccount(account));
    }

    @Override
    public void kick(int player, String reason) {
        FrameWriter.checkPlayer(player, 1);
        Preconditions.checkNotNull(reason, "The reason");
        tasks.add(() -> seats.kick(player, reason));
    }

    @Override
    public CompletionStage<Room> save() {
        if (saver == null) {
            throw new IllegalStateException("This server saves no rooms. Give its builder a folder with saveIn.");
        }
        if (shutDownStarted) {
            return CompletableFuture.failedStage(
                    new IllegalStateException(this + " has closed, and is saved no more."));
        }
        lifecycle.keep();
        return saver.request().<Room>thenApply(unused -> this).minimalCompletionStage();
    }

    @Override
    public void end(String reason) {
        Closing why = lifecycle.markEnded(Preconditions.checkNotNull(reason, "The reason"));
        tasks.add(() -> lifecycle.close(why));
    }

    @Override
    public CompletionStage<Room> ended() {
        return lifecycle.ended().<Room>thenApply(unused -> this).minimalCompletionStage();
    }

    @Override
    public String toString() {
        return "Room " + name;
    }

    private final class Saved implements RoomSaver.Source {
        @Override
        public long version() {
            return 2 * (simulation.version() + seats.version()) + (runner.isPaused() ? 1 : 0);
        }

        @Override
        public SavedRoom seats() {
            return seats.save(runner.isPaused());
        }

        @Override
        public void diskFailed(String what, Throwable cause) {
            failures.diskFailed(what, cause);
        }
    }
}
