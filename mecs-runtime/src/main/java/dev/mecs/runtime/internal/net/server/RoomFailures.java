package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.server.seat.Seats;
import dev.mecs.runtime.net.Room;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Reports what goes wrong in one room: the whole cause to the host, and nothing secret to the players. */
final class RoomFailures implements HostedSimulation.Host {
    /** The same warning is given at most this often, or what fails in every tick or save would flood the log. */
    private static final long REPEAT_NANOS = 60_000_000_000L;

    private static final int MAX_REMEMBERED = 16;

    private final Room room;
    private final ServerContext context;
    private final Seats seats;
    private final Map<Integer, TickException> senders = new LinkedHashMap<>();
    private final Map<String, Long> warned = new HashMap<>();

    RoomFailures(Room room, ServerContext context, Seats seats) {
        this.room = room;
        this.context = context;
        this.seats = seats;
    }

    /** What the players of a failed room are told. The exception's own text may hold what is hidden from them. */
    static String reasonFor(Throwable failure) {
        return failure instanceof TickException inTick ? "The room failed: " + describe(inTick) : "The room failed.";
    }

    private static String describe(TickException failure) {
        return failure.method() + " threw in tick " + failure.tickNumber() + ".";
    }

    void roomFailed(Throwable cause) {
        context.stats().failedRooms.increment();
        context.warn(room + (context.saves() == null ? " failed." : " failed, and is not saved again."), cause);
    }

    /** The cause says where the room hangs. */
    void roomAbandoned(Throwable cause) {
        context.stats().failedRooms.increment();
        context.warn(cause.getMessage() + " It has been closed.", cause);
    }

    void diskFailed(String what, Throwable cause) {
        context.stats().failedSaves.increment();
        warnUnlessRepeated(room + " " + what, cause);
    }

    @Override
    public void actionFailed(Throwable failure) {
        warnUnlessRepeated("An action of the runner of " + room + " failed.", failure);
    }

    @Override
    public void checkpointFailed(IllegalStateException heapFull) {
        context.warn(room + " cannot be rolled back for now, so an input that throws would end it.", heapFull);
    }

    /** Only notes the failure, since no listener may run inside a tick. {@link #dropSenders} does the rest. */
    @Override
    public void inputFailed(int player, TickException failure) {
        senders.put(player, failure);
    }

    /** Disconnects the players whose input threw in the last tick. */
    void dropSenders() {
        while (!senders.isEmpty()) {
            int player = senders.keySet().iterator().next();
            TickException failure = Objects.requireNonNull(senders.remove(player));
            context.warn(room + ": an input of player " + player + " threw, and was undone.", failure);
            seats.dropSender(player, "The game could not take this player's input: " + describe(failure));
        }
    }

    private void warnUnlessRepeated(String text, Throwable cause) {
        StackTraceElement[] stack = cause.getStackTrace();
        if (isNew(text + cause.getClass().getName() + (stack.length == 0 ? "" : stack[0]))) context.warn(text, cause);
    }

    private synchronized boolean isNew(String key) {
        long now = context.transport().now();
        warned.values().removeIf(time -> now - time >= REPEAT_NANOS);
        if (warned.size() == MAX_REMEMBERED) warned.clear();
        return warned.putIfAbsent(key, now) == null;
    }

    @Override
    public String toString() {
        return room.toString();
    }
}
