package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.server.save.SaveFolder;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.RoomFactory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Opens a server's rooms, and finds them by name. A name is taken from the moment that its room begins to be built
 * until its last save is on the disk.
 */
final class RoomRegistry {
    private final ServerContext context;
    private final RoomFactory factory;
    private final Map<String, CompletableFuture<LiveRoom>> rooms = new TreeMap<>();
    private boolean stopped;

    RoomRegistry(ServerContext context, RoomFactory factory) {
        this.context = context;
        this.factory = factory;
    }

    synchronized List<LiveRoom> rooms() {
        return rooms.values().stream()
                .filter(CompletableFuture::isDone)
                .map(CompletableFuture::join)
                .toList();
    }

    /** Whether the room is open, or about to be resumed with its seats. */
    boolean awaitsClients(String name) throws IOException {
        return isRegistered(name) || (context.saves() != null && context.saves().wasOpen(name));
    }

    private synchronized boolean isRegistered(String name) {
        return rooms.containsKey(name);
    }

    synchronized boolean isStopped() {
        return stopped;
    }

    /** The room of that name, which this thread resumes or builds if nobody has. */
    LiveRoom open(String name) throws IOException {
        CompletableFuture<LiveRoom> mine = new CompletableFuture<>();
        CompletableFuture<LiveRoom> registered = register(name, mine);
        if (registered != mine) {
            try {
                return registered.join();
            } catch (CompletionException failedForAnother) {
                return open(name);
            }
        }
        try {
            return build(name, mine);
        } catch (IOException | RuntimeException | Error e) {
            unregister(name);
            mine.completeExceptionally(e);
            throw e;
        }
    }

    private synchronized CompletableFuture<LiveRoom> register(String name, CompletableFuture<LiveRoom> candidate)
            throws IOException {
        if (stopped) {
            throw new RefusedException("The server has stopped.");
        }
        if (!rooms.containsKey(name) && rooms.size() >= context.limits().rooms) {
            throw new RefusedException("The server is full: it has " + context.limits().rooms + " rooms.");
        }
        return rooms.computeIfAbsent(name, unused -> candidate);
    }

    private synchronized void unregister(String name) {
        rooms.remove(name);
    }

    private LiveRoom build(String name, CompletableFuture<LiveRoom> registered) throws IOException {
        SaveFolder saves = context.saves();
        boolean resumed = saves != null && saves.has(name);
        if (saves != null && !resumed && saves.size() >= context.limits().savedRooms) {
            throw new RefusedException("The server is full: it has saved " + context.limits().savedRooms + " rooms.");
        }
        HostedSimulation simulation = HostedSimulation.build(factory.builder(name), !resumed);
        LiveRoom room;
        try {
            SavedRoom saved = saves != null && resumed ? saves.load(name, simulation) : null;
            context.checkNothingIsExposed(simulation, simulation.typeRegistry().game());
            room = new LiveRoom(name, context, simulation, saved, () -> unregister(name));
        } catch (IOException | RuntimeException | Error e) {
            simulation.close();
            throw e;
        }
        registered.complete(room);
        room.start();
        return room;
    }

    /** Stops opening rooms, and has each one save and close. It returns a future for each room's close, by name. */
    synchronized Map<String, CompletableFuture<Room>> stop() {
        stopped = true;
        long deadline = context.transport().now() + context.limits().timeout;
        Map<String, CompletableFuture<Room>> closing = new TreeMap<>();
        new TreeMap<>(rooms)
                .forEach((name, registered) -> closing.put(name, registered.thenCompose(room -> {
                    room.interrupt(deadline);
                    return room.ended();
                })));
        return closing;
    }
}
