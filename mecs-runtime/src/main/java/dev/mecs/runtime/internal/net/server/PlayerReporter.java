package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.server.seat.SavedSeat;
import dev.mecs.runtime.internal.net.server.seat.Seats;
import dev.mecs.runtime.net.Room;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** Reports one room's players to the host: in {@link Room#players}, in the server's statistics and to its listeners. */
final class PlayerReporter implements Seats.Listener {
    private final LiveRoom room;
    private final ServerContext context;
    private final Map<Integer, String> players = new ConcurrentHashMap<>();
    private boolean seatsAreSaved;

    PlayerReporter(LiveRoom room, ServerContext context) {
        this.room = room;
        this.context = context;
    }

    SortedMap<Integer, String> players() {
        return Collections.unmodifiableSortedMap(new TreeMap<>(players));
    }

    /** Stops reporting players as having left, since their seats are now saved for a restart. */
    void seatsAreSaved() {
        seatsAreSaved = true;
    }

    void restored(SavedSeat seat) {
        seated(seat.player(), seat.account());
        if (seat.player() != 0 && !seat.waiting()) {
            context.notifyListeners(listener -> listener.seatRestored(room, seat.player(), seat.account()));
        }
    }

    @Override
    public void seated(int player, String account) {
        if (player != 0) {
            room.lifecycle().keep();
            players.put(player, account);
            context.stats().players.increment();
        }
    }

    @Override
    public void announced(int player, String account) {
        context.notifyListeners(listener -> listener.playerJoined(room, player, account));
    }

    @Override
    public void returned(int player) {
        if (player != 0) context.notifyListeners(listener -> listener.playerReturned(room, player));
    }

    @Override
    public void unseated(int player, boolean announced, CloseReason why) {
        if (why.kind() == CloseReason.Kind.FAULT) {
            context.stats().droppedClients.increment();
        }
        remove(player);
        if (player != 0 && announced && !seatsAreSaved) {
            context.notifyListeners(listener -> listener.playerLeft(room, player, ProtocolText.sanitize(why.reason())));
        }
    }

    /** Stops counting the players of a room that hangs. Any thread may call this. */
    void clear() {
        players.keySet().forEach(this::remove);
    }

    private void remove(int player) {
        if (players.remove(player) != null) context.stats().players.decrement();
    }

    @Override
    public void couldNotServe(Throwable cause) {
        context.warn(room + " could not be sent to a client.", cause);
    }

    @Override
    public Future<?> requestSave() {
        return room.requestSave();
    }
}
