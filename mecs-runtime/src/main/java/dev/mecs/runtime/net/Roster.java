package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Texts;
import dev.mecs.runtime.internal.net.server.SavedSeat;
import dev.mecs.runtime.internal.net.server.Seats;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** Who plays in one room, as the host sees it: in {@link Room#players}, the server's figures and its listeners. */
final class Roster implements Seats.Usher {
    private final LiveRoom room;
    private final House house;
    private final Map<Integer, String> players = new ConcurrentHashMap<>();
    private boolean seatsAreSaved;

    Roster(LiveRoom room, House house) {
        this.room = room;
        this.house = house;
    }

    SortedMap<Integer, String> players() {
        return Collections.unmodifiableSortedMap(new TreeMap<>(players));
    }

    /** From now on a seat that ends is kept for a restart, so its player has not left. */
    void seatsAreSaved() {
        seatsAreSaved = true;
    }

    void restored(SavedSeat seat) {
        seated(seat.player(), seat.account());
        if (seat.player() != 0 && !seat.waiting()) {
            house.tell(listener -> listener.seatRestored(room, seat.player(), seat.account()));
        }
    }

    @Override
    public void seated(int player, String account) {
        if (player != 0) {
            room.life().keep();
            players.put(player, account);
            house.stats().players.increment();
        }
    }

    @Override
    public void announced(int player, String account) {
        house.tell(listener -> listener.playerJoined(room, player, account));
    }

    @Override
    public void returned(int player) {
        if (player != 0) house.tell(listener -> listener.playerReturned(room, player));
    }

    @Override
    public void unseated(int player, boolean announced, Ending why) {
        if (why.kind() == Ending.Kind.FAULT) {
            house.stats().droppedClients.increment();
        }
        remove(player);
        if (player != 0 && announced && !seatsAreSaved) {
            house.tell(listener -> listener.playerLeft(room, player, Texts.tame(why.reason())));
        }
    }

    /** Stops counting the players of a room that hangs. Any thread may call this. */
    void clear() {
        players.keySet().forEach(this::remove);
    }

    private void remove(int player) {
        if (players.remove(player) != null) house.stats().players.decrement();
    }

    @Override
    public void couldNotServe(Throwable cause) {
        house.warn(room + " could not be sent to a client.", cause);
    }

    @Override
    public Future<?> requestSave() {
        return room.requestSave();
    }
}
