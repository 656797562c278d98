package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.GameManifest;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.server.RoomLifecycle.Closing;
import dev.mecs.runtime.internal.net.server.RoomLifecycle.Fate;
import dev.mecs.runtime.internal.net.server.save.RoomSaver;
import dev.mecs.runtime.internal.net.server.seat.LockstepRelay;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.internal.net.server.seat.Seats;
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
 * A {@link Room} as a task that schedules itself. In each turn it takes in what its clients sent, ticks, sends, and
 * starts a save if one is due. Other threads leave it {@link TaskQueue}.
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
    private final Roster roster;
    private final RoomFailures failures;
    private final @Nullable RoomSaver saver;
    private final GameManifest terms;
    private final TickPacer pace;
    private final TaskQueue tasks = new TaskQueue();
    private final RoomLifecycle life;
    private final Runnable turn = this::turn;
    private final Runnable step = this::step;

    private volatile @Nullable Thread driver;
    private volatile @Nullable CloseReason stall;
    private volatile long turns;
    private @Nullable Long stopDeadline;
    private boolean woundUp;
    private long heldUntil;
    private long tickStart;

    /**
     * It takes the simulation over, and gives the saved seats back before anyone else can claim their numbers.
     * {@code unlist} runs when another room may have the name.
     */
    LiveRoom(
            String name,
            ServerContext context,
            HostedSimulation simulation,
            @Nullable SavedRoom saved,
            Runnable unlist) {
        this.name = name;
        this.context = context;
        this.simulation = simulation;
        GameDescriptor game = simulation.typeRegistry().game();
        terms = GameManifest.of(game.name(), game.ticksPerSecond(), game.records(), simulation.fingerprints());
        relay = context.recordings() == null
                ? null
                : new LockstepRelay(simulation, context.recordings(), name, context.revealsHidden(), this::desynced);
        roster = new Roster(this, context);
        seats = new Seats(simulation, relay, context.limits(), roster);
        failures = new RoomFailures(this, context, seats);
        saver = context.newSaver(name, simulation, new Saved());
        life = new RoomLifecycle(context, saver, () -> {
            unlist.run();
            tasks.close();
        });
        runner = Runner.of(simulation)
                .beforeTick(() -> tickStart = context.port().now())
                .afterTick(this::ticked);
        long now = context.port().now();
        heldUntil = now + Math.max(MIN_FIRST_HOLD_NANOS, context.limits().emptyRoomHold);
        pace = new TickPacer(game.ticksPerSecond(), context.limits().updatesPerSecond, now);
        if (saved != null) simulation.betweenTicks(() -> resume(saved, now));
        simulation.host(failures);
    }

    private void resume(SavedRoom saved, long now) {
        life.keep();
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
        driver = Thread.currentThread();
        guarded(() -> {
            context.tell(listener -> listener.roomOpened(this));
            seats.save(false).seats().forEach(roster::restored);
        });
        driver = null;
        context.port().schedule(turn, 0);
    }

    /** Refuses a call that would wait for this room on the thread that is running it, or is keeping it waiting. */
    void checkMayAwait(String call) {
        if (Thread.currentThread().equals(driver)) {
            throw new IllegalStateException(call + " was called on the thread of " + this
                    + ", and would wait for that room to close. Call it from another thread, or after room.ended().");
        }
        if (simulation.isHeld()) {
            throw new IllegalStateException(call + " was called inside betweenTicks of " + this
                    + ", which cannot close until that ends. Call it before or after.");
        }
    }

    GameManifest terms() {
        return terms;
    }

    RoomLifecycle life() {
        return life;
    }

    /**
     * Seats a client if its line is still to be had, or has {@code refuse} say why not. If the room closes first,
     * {@code ifClosed} runs instead. A new player waits for its number to settle, unless a pause keeps that from
     * happening.
     */
    void admit(
            Supplier<Optional<Connection>> line,
            Hello hello,
            String account,
            Consumer<String> refuse,
            Runnable ifClosed) {
        tasks.add(
                () -> runner.isPaused() || !seats.isSettling(hello, account),
                () -> line.get()
                        .flatMap(taken -> seats.admit(
                                taken, hello, account, context.port().now()))
                        .ifPresent(refuse),
                ifClosed);
    }

    /** Saves the room for a restart, and closes it. A save that fails is tried again until the deadline. */
    void interrupt(long deadline) {
        tasks.add(() -> stopDeadline = deadline);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One turn runs at a time.
    private void turn() {
        driver = Thread.currentThread();
        guarded(step);
        if (life.isClosing()) {
            finish();
            return;
        }
        driver = null;
        turns++;
        if (stall != null) stall = null;
        long now = context.port().now();
        context.stats().lateTicks.add(pace.advance(now));
        context.port().schedule(turn, pace.due() - now);
    }

    // As a visitor, so that a call from another thread waits instead of failing the room.
    private void guarded(Runnable action) {
        try {
            simulation.betweenTicks(action);
        } catch (RuntimeException | Error e) {
            life.close(new Closing(Fate.FAILED, CloseReason.of(RoomFailures.reasonFor(e)), e));
        }
    }

    private void step() {
        long now = context.port().now();
        seats.receive(now);
        if (!tasks.isEmpty()) {
            tasks.run(() -> !life.isClosing() && stopDeadline == null);
        }
        if (!seats.isEmpty()) {
            heldUntil = now + context.limits().emptyRoomHold;
        }
        boolean idle = seats.isEmpty() && !life.isPinned() && now - heldUntil > 0 && tasks.isEmpty();
        boolean stopping = life.isClosing() || stopDeadline != null;
        if (!idle && !stopping) {
            runner.update(pace.turnSeconds());
        }
        if (relay != null) relay.checkNothingIsHidden();
        seats.send(pace.isUpdateDue() || stopping, context.port().now());
        if (!life.isClosing()) saveOrClose(idle, context.port().now());
        // Without letting go of the simulation, so that no edit falls between the last save and the end.
        if (life.isClosing()) windUp();
    }

    private void saveOrClose(boolean idle, long now) {
        if (stopDeadline != null) {
            if (saver == null || life.wasEnded() || saver.trySaveLast(now, stopDeadline)) {
                String reason = "The server has stopped.";
                life.close(new Closing(
                        Fate.INTERRUPTED, saver == null ? CloseReason.of(reason) : CloseReason.lost(reason), null));
            }
        } else if (idle && (saver == null || !life.isWorthKeeping() || saver.isCurrent())) {
            life.close(new Closing(Fate.IDLE, CloseReason.of("The room is empty."), null));
        } else if (saver != null) {
            if (idle) saver.makeDue(now);
            saver.poll(now);
        }
    }

    private void ticked() {
        long nanos = context.port().now() - tickStart;
        ServerCounters stats = context.stats();
        stats.ticks.increment();
        if (tickStart - pace.due() > pace.tickNanos()) stats.lateTicks.increment();
        if (nanos > pace.tickNanos()) stats.overruns.increment();
        if (relay != null) relay.afterTick();
        failures.dropSenders();
        context.tell(listener -> listener.ticked(this, nanos));
    }

    private void finish() {
        try {
            // A host's thread may still be editing, which reaches into the seats.
            if (!woundUp) simulation.betweenTicks(() -> windUp());
        } catch (IllegalStateException closedByAFailedRestore) {
            if (!woundUp) windUp();
        } finally {
            driver = null;
            Closing why = life.reason();
            life.release(why.fate(), why.cause());
        }
    }

    private void windUp() {
        Closing why = life.reason();
        woundUp = true;
        // A room that was abandoned has been reported already.
        if (why.cause() != null && !life.isReleased()) failures.roomFailed(why.cause());
        if (why.fate() == Fate.INTERRUPTED && saver != null) roster.seatsAreSaved();
        seats.close(why.ending());
        context.tell(listener -> listener.roomClosed(this));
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
    Thread driver() {
        return life.isReleased() ? null : driver;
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

    /** Ends a room whose thread is stuck, from another. Should that thread come back, it only frees the memory. */
    void abandon(CloseReason ending, Throwable cause) {
        if (life.isReleased()) return;
        Closing why = life.wasEnded() ? life.order(ending.reason()) : new Closing(Fate.FAILED, ending, cause);
        life.close(why);
        seats.interrupt(why.ending());
        roster.clear();
        failures.roomAbandoned(cause);
        life.release(why.fate(), cause);
    }

    private void desynced(int player, long tick, String text) {
        context.warn(this + ": " + text, null);
        context.tell(listener -> listener.desynced(this, player, tick));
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
        return roster.players();
    }

    @Override
    public SortedMap<Integer, String> accounts() {
        return seats.accounts();
    }

    @Override
    public void release(String account) {
        Preconditions.given(account, "The account");
        tasks.add(() -> seats.releaseAccount(account));
    }

    @Override
    public void kick(int player, String reason) {
        FrameWriter.checkPlayer(player, 1);
        Preconditions.given(reason, "The reason");
        tasks.add(() -> seats.kick(player, reason));
    }

    @Override
    public CompletionStage<Room> save() {
        if (saver == null) {
            throw new IllegalStateException("This server saves no rooms. Give its builder a folder with saveIn.");
        }
        life.keep();
        return saver.request().<Room>thenApply(unused -> this).minimalCompletionStage();
    }

    @Override
    public void end(String reason) {
        Closing why = life.order(Preconditions.given(reason, "The reason"));
        tasks.add(() -> life.close(why));
    }

    @Override
    public CompletionStage<Room> ended() {
        return life.ended().<Room>thenApply(unused -> this).minimalCompletionStage();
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
