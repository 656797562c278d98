package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.net.Authenticator;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.RoomFactory;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerStats;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Server}, once it is listening. It starts the acceptor, the rooms and the watchdog. On closing, the
 * rooms are saved before the transport and the save folder are released.
 */
final class RunningServer extends Server {
    /** How long a second close waits for the listeners, one of which may itself be waiting in {@code System.exit}. */
    private static final long LISTENERS_NANOS = 10_000_000_000L;

    private final ServerContext context;
    private final RoomRegistry registry;
    private final ConnectionAcceptor acceptor;
    private final Thread hook = new Thread(this::closeOnExit, "mecs-shutdown");
    private final CompletableFuture<Server> ended = new CompletableFuture<>();
    private final CompletableFuture<Server> transportClosed = new CompletableFuture<>();
    private final AtomicReference<@Nullable Thread> closer = new AtomicReference<>();
    private volatile @Nullable InetSocketAddress address;
    private boolean closerInterrupted;

    RunningServer(ServerContext context, RoomFactory factory, Authenticator authenticator) {
        this.context = context;
        registry = new RoomRegistry(context, factory);
        acceptor = new ConnectionAcceptor(context, registry, authenticator);
    }

    void start() throws IOException {
        Set<String> saved = context.saves() == null ? Set.of() : context.saves().openRooms();
        address = context.transport().open(acceptor, context.stats().traffic);
        Runtime.getRuntime().addShutdownHook(hook);
        new Watchdog(context, registry).start();
        for (String name : saved) {
            try {
                registry.open(ProtocolText.roomName(name));
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                context.warn("Room " + name + " could not be resumed. Its files are as they were.", e);
            }
        }
        context.notifyListeners(listener -> listener.started(this));
    }

    @Override
    public InetSocketAddress address() {
        return Objects.requireNonNull(address);
    }

    @Override
    public String fingerprint() {
        return context.transport().fingerprint();
    }

    @Override
    public Room open(String name) throws IOException {
        LiveRoom room = registry.open(ProtocolText.roomName(name));
        while (!room.lifecycle().pin()) {
            room.checkMayAwait("open");
            if (!context.transport().await(room.ended().toCompletableFuture(), context.limits().timeout)) {
                throw new IOException(room + " is closing, and cannot be opened again yet.");
            }
            room = registry.open(name);
        }
        return room;
    }

    @Override
    public List<Room> rooms() {
        return List.copyOf(registry.rooms());
    }

    @Override
    public ServerStats stats() {
        return context.stats();
    }

    @Override
    public CompletionStage<Server> ended() {
        return ended.minimalCompletionStage();
    }

    @Override
    public void close() throws IOException {
        registry.rooms().forEach(room -> room.checkMayAwait("close"));
        Thread first = closer.compareAndExchange(null, Thread.currentThread());
        if (first != null) {
            if (!first.equals(Thread.currentThread())) {
                context.transport().await(transportClosed, Long.MAX_VALUE);
                context.transport().await(ended, LISTENERS_NANOS);
            }
            return;
        }
        try {
            IOException failure = closeRooms();
            awaitWhileClosing(acceptor.emptied(), Connection.LINGER_NANOS);
            context.transport().close();
            closeFolder();
            // This is completed first, since a callback on a room's end may call close too.
            transportClosed.complete(this);
            registry.rooms().forEach(Watchdog::abandonAtClose);
            context.notifyListeners(listener -> listener.stopped(this));
            if (failure != null) {
                ended.completeExceptionally(failure);
                throw failure;
            }
        } finally {
            transportClosed.complete(this);
            ended.complete(this);
            removeHook();
            if (closerInterrupted) Thread.currentThread().interrupt();
        }
    }

    private @Nullable IOException closeRooms() {
        Map<String, CompletableFuture<Room>> rooms = registry.stop();
        CompletableFuture<?> all = CompletableFuture.allOf(rooms.values().toArray(CompletableFuture<?>[]::new));
        // Many or large rooms take long to save, so the wait goes on while they get further.
        long timeout = context.limits().timeout;
        long left = rooms.size();
        for (boolean progress = true; progress && !awaitWhileClosing(all, timeout); ) {
            long before = left;
            left = rooms.values().stream().filter(room -> !room.isDone()).count();
            progress = left < before || context.saveBudget().isMakingProgress(timeout);
        }
        rooms.values().removeIf(room -> room.isDone() && !room.isCompletedExceptionally());
        if (rooms.isEmpty() || context.saves() == null) {
            return null;
        }
        Throwable cause =
                rooms.values().iterator().next().handle((room, e) -> e).getNow(null);
        return new IOException(
                "These rooms were not saved: " + rooms.keySet() + ". "
                        + (cause == null ? "The first is stuck in a tick." : cause.getMessage()),
                cause);
    }

    private void closeFolder() {
        try {
            if (context.saves() != null) context.saves().close();
        } catch (IOException e) {
            context.warn("The folder of the saves could not be unlocked.", e);
        }
    }

    /**
     * Waits without being interrupted, since rooms must be saved then too. The interrupt is restored after the close.
     */
    private boolean awaitWhileClosing(CompletableFuture<?> done, long nanos) {
        while (true) {
            boolean isDone = context.transport().await(done, nanos);
            if (!Thread.interrupted()) return isDone;
            closerInterrupted = true;
        }
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hooks are running already, and this one will find the server closed.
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
