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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Room} as a task that schedules itself. Other threads leave it commands, which it runs before a tick. */
final class LiveRoom implements Room, Seats.Usher {
    private enum Fate {
        ENDED,
        IDLE,
        INTERRUPTED,
        FAILED
    }

    private record Closing(
            Fate fate, Ending ending, @Nullable Throwable cause) {}

    private record Command(Runnable action, Runnable ifClosed) {}

    private final String name;
    private final House house;
    private final Hosted simulation;
    private final Runner runner;
    private final @Nullable Relay relay;
    private final Seats seats;
    private final Terms terms;
    private final Pace pace;
    private final Queue<Command> commands = new ConcurrentLinkedQueue<>();
    private final Map<Integer, String> players = new ConcurrentHashMap<>();
    private final CompletableFuture<Room> ended = new CompletableFuture<>();
    private final Runnable turn = this::turn;
    private final Supplier<Boolean> step = this::step;
    private final Runnable unlist;
    private volatile boolean pinned;
    private volatile boolean closed;
    private @Nullable Closing closing;
    private boolean visited;
    private long lastOccupied;
    private long tickStart;

    /** It takes the simulation over. {@code unlist} runs when another room may have the name. */
    LiveRoom(String name, House house, Hosted simulation, Runnable unlist) {
        this.name = name;
        this.house = house;
        this.simulation = simulation;
        this.unlist = unlist;
        GameDescriptor game = simulation.catalog().game();
        terms = Terms.of(game.name(), game.ticksPerSecond(), game.records(), simulation.fingerprints());
        relay = house.recordings() == null ? null : new Relay(simulation, house.recordings(), name, this::desynced);
        seats = new Seats(simulation, relay, house.limits(), this);
        runner = Runner.of(simulation)
                .beforeTick(() -> tickStart = house.port().now())
                .afterTick(this::ticked);
        lastOccupied = house.port().now();
        pace = new Pace(game.ticksPerSecond(), house.limits().updatesPerSecond, lastOccupied);
    }

    /** Tells the listeners, gives back the saved seats, and starts to tick. */
    void start(List<SavedSeat> saved) {
        house.stats().rooms.increment();
        guarded(() -> {
            house.tell(listener -> listener.roomOpened(this));
            seats.restore(saved, house.port().now());
            return true;
        });
        house.port().schedule(turn, 0);
    }

    Terms terms() {
        return terms;
    }

    /** Keeps it open while it is empty. It gives false if that comes too late. */
    synchronized boolean pin() {
        pinned = true;
        return closing == null;
    }

    /**
     * Seats a client if its line is still to be had, or has {@code refuse} say why not. If the room closes first,
     * {@code ifClosed} runs instead.
     */
    void admit(Supplier<Optional<Line>> line, Hello hello, String account, Consumer<String> refuse, Runnable ifClosed) {
        submit(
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
        submit(() -> close(new Closing(Fate.INTERRUPTED, why, null)), () -> {});
    }

    private void submit(Runnable action, Runnable ifClosed) {
        commands.add(new Command(action, ifClosed));
        if (closed) {
            declineCommands();
        }
    }

    private void declineCommands() {
        for (Command command = commands.poll(); command != null; command = commands.poll()) {
            command.ifClosed.run();
        }
    }

    private synchronized void close(Closing why) {
        if (closing == null && !(pinned && why.fate == Fate.IDLE)) {
            closing = why;
        }
    }

    private void turn() {
        guarded(step);
        if (closing != null) {
            finish(closing);
            return;
        }
        long now = house.port().now();
        house.stats().lateTicks.add(pace.advance(now));
        house.port().schedule(turn, pace.due() - now);
    }

    // As a visitor, so that a call from another thread waits instead of failing the room.
    private void guarded(Supplier<Boolean> action) {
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

    private boolean step() {
        long now = house.port().now();
        seats.receive(now);
        for (Command command; closing == null && (command = commands.poll()) != null; ) {
            command.action.run();
        }
        if (!seats.isEmpty()) {
            lastOccupied = now;
        } else if (!pinned && now - lastOccupied > house.limits().emptyRoomHold) {
            close(new Closing(Fate.IDLE, Ending.of("The room is empty."), null));
        }
        if (closing == null) {
            runner.update(pace.turnSeconds());
        }
        seats.send(pace.isUpdateDue() || closing != null, house.port().now());
        return true;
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
        Throwable failure = why.cause;
        if (failure != null) {
            house.stats().failedRooms.increment();
            house.warn(this + " failed, and is not saved.", failure);
        }
        try {
            if (house.saves() != null) store(house.saves(), why.fate);
        } catch (IOException | RuntimeException | Error e) {
            house.warn(this + " could not be saved.", e);
            failure = e;
        }
        try {
            seats.close(why.ending);
            house.tell(listener -> listener.roomClosed(this));
            release();
        } finally {
            house.stats().rooms.decrement();
            unlist.run();
            closed = true;
            declineCommands();
            if (failure == null) {
                ended.complete(this);
            } else {
                ended.completeExceptionally(failure);
            }
        }
    }

    private void store(Saves saves, Fate fate) throws IOException {
        if (fate == Fate.ENDED) {
            saves.delete(name);
        } else if (fate == Fate.INTERRUPTED) {
            saves.save(name, simulation.betweenTicks(simulation::snapshot), seats.save());
        } else if (fate == Fate.IDLE && (visited || saves.has(name))) {
            saves.save(name, simulation.betweenTicks(simulation::snapshot), null);
        }
    }

    private void release() {
        runner.close();
        simulation.betweenTicks(() -> {
            if (relay != null) relay.close();
            simulation.close();
            return true;
        });
    }

    @Override
    public void seated(int player, String account) {
        if (player != 0) {
            visited = true;
            players.put(player, account);
            house.stats().players.increment();
            house.tell(listener -> listener.playerJoined(this, player, account));
        }
    }

    @Override
    public void unseated(int player, Ending why) {
        if (why.kind() == Ending.Kind.FAULT) {
            house.stats().droppedClients.increment();
        }
        if (player != 0) {
            players.remove(player);
            house.stats().players.decrement();
            house.tell(listener -> listener.playerLeft(this, player, Texts.tame(why.reason())));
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
        submit(() -> seats.kick(player, reason), () -> {});
    }

    @Override
    public void end(String reason) {
        Closing why = new Closing(Fate.ENDED, Ending.of(Options.given(reason, "The reason")), null);
        submit(() -> close(why), () -> {});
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
