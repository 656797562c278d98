package dev.mecs.runtime.net;

import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.Hosted;
import dev.mecs.runtime.internal.engine.Options;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Hello;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.Terms;
import dev.mecs.runtime.internal.net.Texts;
import dev.mecs.runtime.internal.net.server.Relay;
import dev.mecs.runtime.internal.net.server.SavedSeat;
import dev.mecs.runtime.internal.net.server.Seats;
import dev.mecs.runtime.spi.GameDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Room} as a task that schedules itself. Other threads leave it {@link Errands}. */
final class LiveRoom implements Room, Seats.Usher {
    /** However briefly empty rooms are held, the client that opens one needs time to get in. */
    private static final long MIN_FIRST_HOLD_NANOS = 1_000_000_000;

    private enum Fate {
        ENDED,
        IDLE,
        INTERRUPTED,
        FAILED
    }

    private record Closing(
            Fate fate, Ending ending, @Nullable Throwable cause) {}

    private final String name;
    private final House house;
    private final Hosted simulation;
    private final Runner runner;
    private final @Nullable Relay relay;
    private final Seats seats;
    private final Terms terms;
    private final Pace pace;
    private final Errands errands = new Errands();
    private final Map<Integer, String> players = new ConcurrentHashMap<>();
    private final CompletableFuture<Room> ended = new CompletableFuture<>();
    private final Runnable turn = this::turn;
    private final Runnable step = this::step;
    private final Runnable unlist;
    private volatile boolean pinned;
    private volatile @Nullable Closing doom;
    private volatile @Nullable Thread driver;
    private @Nullable Closing closing;
    private @Nullable Throwable failure;
    private boolean visited;
    private boolean seatsSaved;
    private long heldUntil;
    private long tickStart;

    /**
     * It takes the simulation over, and gives the saved seats back before anyone else can claim their numbers.
     * {@code unlist} runs when another room may have the name.
     */
    LiveRoom(String name, House house, Hosted simulation, List<SavedSeat> saved, Runnable unlist) {
        this.name = name;
        this.house = house;
        this.simulation = simulation;
        this.unlist = unlist;
        simulation.share();
        GameDescriptor game = simulation.catalog().game();
        terms = Terms.of(game.name(), game.ticksPerSecond(), game.records(), simulation.fingerprints());
        relay = house.recordings() == null ? null : new Relay(simulation, house.recordings(), name, this::desynced);
        seats = new Seats(simulation, relay, house.limits(), this);
        runner = Runner.of(simulation)
                .beforeTick(() -> tickStart = house.port().now())
                .afterTick(this::ticked);
        long now = house.port().now();
        heldUntil = now + Math.max(MIN_FIRST_HOLD_NANOS, house.limits().emptyRoomHold);
        pace = new Pace(game.ticksPerSecond(), house.limits().updatesPerSecond, now);
        simulation.betweenTicks(() -> seats.restore(saved, now));
    }

    /** Tells the listeners, and starts to tick. */
    void start() {
        house.stats().rooms.increment();
        driver = Thread.currentThread();
        guarded(() -> {
            house.tell(listener -> listener.roomOpened(this));
            for (SavedSeat seat : seats.save()) {
                if (count(seat.player(), seat.account())) {
                    house.tell(listener -> listener.seatRestored(this, seat.player(), seat.account()));
                }
            }
        });
        driver = null;
        house.port().schedule(turn, 0);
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

    Terms terms() {
        return terms;
    }

    /** Keeps it open while it is empty. It gives false if that comes too late. */
    synchronized boolean pin() {
        pinned = true;
        return closing == null && doom == null;
    }

    /**
     * Seats a client if its line is still to be had, or has {@code refuse} say why not. If the room closes first,
     * {@code ifClosed} runs instead. A new player waits for its number to settle, unless a pause keeps that from
     * happening.
     */
    void admit(Supplier<Optional<Line>> line, Hello hello, String account, Consumer<String> refuse, Runnable ifClosed) {
        errands.add(
                () -> hello.returning() || hello.watching() || runner.isPaused() || !seats.isSettling(),
                () -> line.get()
                        .flatMap(taken ->
                                seats.admit(taken, hello, account, house.port().now()))
                        .ifPresent(refuse),
                ifClosed);
    }

    /** Saves the room for a restart. */
    void interrupt() {
        Ending why =
                house.saves() == null ? Ending.of("The server has stopped.") : Ending.lost("The server has stopped.");
        errands.add(() -> close(new Closing(Fate.INTERRUPTED, why, null)));
    }

    /** The server has stopped waiting for it, and gives it no more turns. */
    void abandon() {
        ended.completeExceptionally(new IOException(this + " was stuck in a tick when the server closed."));
    }

    private synchronized void close(Closing why) {
        if (closing == null && !(pinned && why.fate == Fate.IDLE)) {
            closing = why;
        }
    }

    private void turn() {
        driver = Thread.currentThread();
        guarded(step);
        if (closing != null) {
            // A game that was ended just as its room was put away must not come back.
            Closing ordered = doom;
            finish(ordered == null || closing.fate == Fate.FAILED ? closing : ordered);
            return;
        }
        driver = null;
        long now = house.port().now();
        house.stats().lateTicks.add(pace.advance(now));
        house.port().schedule(turn, pace.due() - now);
    }

    // As a visitor, so that a call from another thread waits instead of failing the room.
    private void guarded(Runnable action) {
        try {
            simulation.betweenTicks(action);
        } catch (RuntimeException | Error e) {
            // The exception's own text may hold what is hidden from players.
            String reason = e instanceof TickException inTick
                    ? "The room failed: " + inTick.method() + " threw in tick " + inTick.tickNumber() + "."
                    : "The room failed.";
            close(new Closing(Fate.FAILED, Ending.of(reason), e));
        }
    }

    private void step() {
        long now = house.port().now();
        seats.receive(now);
        if (!errands.isEmpty()) {
            errands.run(() -> closing == null);
        }
        if (!seats.isEmpty()) {
            heldUntil = now + house.limits().emptyRoomHold;
        } else if (!pinned && now - heldUntil > 0 && errands.isEmpty()) {
            close(new Closing(Fate.IDLE, Ending.of("The room is empty."), null));
        }
        if (closing == null) {
            runner.update(pace.turnSeconds());
        }
        seats.send(pace.isUpdateDue() || closing != null, house.port().now());
    }

    private void ticked() {
        long nanos = house.port().now() - tickStart;
        ServerStats stats = house.stats();
        stats.ticks.increment();
        if (tickStart - pace.due() > pace.tickNanos()) stats.lateTicks.increment();
        if (nanos > pace.tickNanos()) stats.overruns.increment();
        if (relay != null) relay.afterTick();
        house.tell(listener -> listener.ticked(this, nanos));
    }

    private void finish(Closing why) {
        if (why.cause != null) {
            failure = why.cause;
            house.stats().failedRooms.increment();
            house.warn(this + " failed, and is not saved.", why.cause);
        }
        try {
            // A host's thread may still be editing, which reaches into the seats.
            simulation.betweenTicks(() -> windUp(why));
        } catch (IllegalStateException closedByTheHost) {
            windUp(why);
        } finally {
            driver = null;
            house.stats().rooms.decrement();
            unlist.run();
            if (failure == null) {
                ended.complete(this);
            } else {
                ended.completeExceptionally(failure);
            }
            errands.close();
        }
    }

    private void windUp(Closing why) {
        try {
            if (house.saves() != null) store(house.saves(), why.fate);
        } catch (IOException | RuntimeException | Error e) {
            house.warn(this + " could not be saved.", e);
            failure = e;
        }
        seats.close(why.ending);
        house.tell(listener -> listener.roomClosed(this));
        runner.close();
        if (relay != null) relay.close();
        try {
            simulation.close();
        } catch (UncheckedIOException e) {
            house.warn("The recording of " + this + " could not be written.", e);
        }
    }

    private void store(Saves saves, Fate fate) throws IOException {
        if (fate == Fate.ENDED) {
            saves.delete(name);
        } else if (fate == Fate.INTERRUPTED) {
            saves.save(name, simulation.snapshot(), seats.save());
            seatsSaved = true;
        } else if (fate == Fate.IDLE && (visited || saves.has(name))) {
            saves.save(name, simulation.snapshot(), null);
        }
    }

    @Override
    public void seated(int player, String account) {
        if (count(player, account)) {
            house.tell(listener -> listener.playerJoined(this, player, account));
        }
    }

    @Override
    public void returned(int player) {
        if (player != 0) house.tell(listener -> listener.playerReturned(this, player));
    }

    /** Gives false for a watcher. */
    private boolean count(int player, String account) {
        if (player != 0) {
            visited = true;
            players.put(player, account);
            house.stats().players.increment();
        }
        return player != 0;
    }

    @Override
    public void unseated(int player, Ending why) {
        if (why.kind() == Ending.Kind.FAULT) {
            house.stats().droppedClients.increment();
        }
        if (player != 0) {
            players.remove(player);
            house.stats().players.decrement();
            if (!seatsSaved) house.tell(listener -> listener.playerLeft(this, player, Texts.tame(why.reason())));
        }
    }

    private void desynced(int player, long tick, String text) {
        house.warn(this + ": " + text, null);
        house.tell(listener -> listener.desynced(this, player, tick));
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
        return Collections.unmodifiableSortedMap(new TreeMap<>(players));
    }

    @Override
    public void kick(int player, String reason) {
        FrameWriter.checkPlayer(player, 1);
        Options.given(reason, "The reason");
        errands.add(() -> seats.kick(player, reason));
    }

    @Override
    public void end(String reason) {
        Closing why = new Closing(Fate.ENDED, Ending.of(Options.given(reason, "The reason")), null);
        synchronized (this) {
            if (doom != null) return;
            doom = why;
        }
        errands.add(() -> close(why));
    }

    @Override
    public CompletionStage<Room> ended() {
        return ended.minimalCompletionStage();
    }

    @Override
    public String toString() {
        return "Room " + name;
    }
}
