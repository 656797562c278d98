package dev.mecs.runtime.net;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.Options;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs many rooms on one UDP port. A room is opened when a client first asks for it, and ticks on a shared pool of
 * threads. One that fails or overruns harms no other. Any thread may use a server.
 *
 * <p>It keeps the process alive until it is closed, and closes itself when the process is told to stop.
 */
public final class Server implements Closeable {
    /** How long a second close waits for the listeners, one of which may itself be waiting in {@code System.exit}. */
    private static final long LISTENERS_NANOS = 10_000_000_000L;

    private final House house;
    private final Lobby lobby;
    private final Door door;
    private final Thread hook = new Thread(this::closeOnExit, "mecs-shutdown");
    private final CompletableFuture<Server> ended = new CompletableFuture<>();
    private final CompletableFuture<Server> portClosed = new CompletableFuture<>();
    private final AtomicReference<@Nullable Thread> closer = new AtomicReference<>();
    private volatile @Nullable InetSocketAddress address;

    Server(House house, RoomFactory factory, Authenticator authenticator) {
        this.house = house;
        lobby = new Lobby(house, factory);
        door = new Door(house, lobby, authenticator);
    }

    /** Starts to configure a server whose rooms all run that game. */
    public static ServerBuilder builder(Simulation.Builder game) {
        Options.given(game, "The simulation's builder");
        return new ServerBuilder(room -> game);
    }

    /** Starts to configure a server whose rooms differ, by seed or by level. */
    public static ServerBuilder builder(RoomFactory rooms) {
        return new ServerBuilder(Options.given(rooms, "The room factory"));
    }

    void start() throws IOException {
        List<String> saved = house.saves() == null ? List.of() : house.saves().interrupted();
        address = house.port().open(door, house.stats().traffic);
        Runtime.getRuntime().addShutdownHook(hook);
        for (String name : saved) {
            try {
                lobby.open(Texts.roomName(name));
            } catch (IOException | RuntimeException e) {
                house.warn("Room " + name + " could not be resumed. Its files are as they were.", e);
            }
        }
        house.tell(listener -> listener.started(this));
    }

    /** Where it listens. With port 0 in the builder, this has the one that was chosen. */
    public InetSocketAddress address() {
        return Objects.requireNonNull(address);
    }

    /** The SHA-256 of its certificate in hexadecimal, for {@link ClientBuilder#pin}. */
    public String fingerprint() {
        return house.port().fingerprint();
    }

    /**
     * Opens or resumes a room unless it is open, and keeps it open while it is empty.
     *
     * @param name 1 to 64 of a to z, 0 to 9, {@code -} and {@code _}
     * @throws IOException if its save cannot be read, or the factory or a limit refuses it
     * @throws IllegalStateException if that room is closing, and this is its own thread
     */
    public Room open(String name) throws IOException {
        LiveRoom room = lobby.open(Texts.roomName(name));
        while (!room.pin()) {
            room.checkMayAwait("open");
            if (!house.port().await(room.ended().toCompletableFuture(), house.limits().timeout)) {
                throw new IOException(room + " is closing, and cannot be opened again yet.");
            }
            room = lobby.open(name);
        }
        return room;
    }

    /** The rooms that are open now, by name. */
    public List<Room> rooms() {
        return List.copyOf(lobby.rooms());
    }

    /** Its figures. */
    public ServerStats stats() {
        return house.stats();
    }

    /** Completes when the server has closed, or exceptionally with what {@link #close} throws. */
    public CompletionStage<Server> ended() {
        return ended.minimalCompletionStage();
    }

    /**
     * Saves and closes every room, tells the clients, and lets go of the port. A second call waits for the first.
     *
     * @throws IOException if a room could not be saved, or did not finish its tick within the timeout
     * @throws IllegalStateException on a room's own thread
     */
    @Override
    public void close() throws IOException {
        lobby.rooms().forEach(room -> room.checkMayAwait("close"));
        Thread first = closer.compareAndExchange(null, Thread.currentThread());
        if (first != null) {
            if (!first.equals(Thread.currentThread())) {
                house.port().await(portClosed, Long.MAX_VALUE);
                house.port().await(ended, LISTENERS_NANOS);
            }
            return;
        }
        // Being told to stop is no reason not to save.
        boolean interrupted = Thread.interrupted();
        try {
            IOException failure = closeRooms();
            house.port().await(door.emptied(), Line.LINGER_NANOS);
            house.port().close();
            portClosed.complete(this);
            house.tell(listener -> listener.stopped(this));
            if (failure != null) {
                ended.completeExceptionally(failure);
                throw failure;
            }
        } finally {
            portClosed.complete(this);
            ended.complete(this);
            removeHook();
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private @Nullable IOException closeRooms() {
        Map<String, CompletableFuture<Room>> rooms = lobby.stop();
        CompletableFuture<?> all = CompletableFuture.allOf(rooms.values().toArray(CompletableFuture<?>[]::new));
        // Many rooms take long to save, so the wait goes on while they keep closing.
        long left = rooms.size();
        for (long before = Long.MAX_VALUE; left < before && !house.port().await(all, house.limits().timeout); ) {
            before = left;
            left = rooms.values().stream().filter(room -> !room.isDone()).count();
        }
        rooms.values().removeIf(room -> room.isDone() && !room.isCompletedExceptionally());
        if (rooms.isEmpty() || house.saves() == null) {
            return null;
        }
        Throwable cause =
                rooms.values().iterator().next().handle((room, e) -> e).getNow(null);
        return new IOException(
                "These rooms were not saved: " + rooms.keySet() + ". "
                        + (cause == null ? "The first is stuck in a tick." : cause.getMessage()),
                cause);
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            return;
        }
    }

    private void closeOnExit() {
        try {
            close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
