package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.PlayerTraffic;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.schema.Schema;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Reads a server's room for the inspector's page: its players with their traffic, and how it has ended. */
final class RoomReader {
    /** How long the inspector outlives its room, so that an open page can learn why that has closed. */
    private static final int MAX_LINGER_SECONDS = 10;

    /** Once a page has been told, this is enough to send it the answer. */
    private static final int ANSWER_SECONDS = 1;

    private final Room room;
    private final CompletableFuture<Room> ended;
    private final CompletableFuture<Boolean> told = new CompletableFuture<>();

    RoomReader(Room room) {
        this.room = room;
        ended = room.ended().toCompletableFuture();
    }

    String name() {
        return room.name();
    }

    Simulation.Profiling profileTraffic() {
        return room.profileTraffic();
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    /** Runs an action on another thread, once the room has closed and a page has had its chance to learn that. */
    @SuppressWarnings("FutureReturnValueIgnored") // The actions cannot fail.
    void afterEnd(Runnable action) {
        ended.whenComplete((closed, error) -> told.completeOnTimeout(true, MAX_LINGER_SECONDS, TimeUnit.SECONDS));
        told.thenRunAsync(action, CompletableFuture.delayedExecutor(ANSWER_SECONDS, TimeUnit.SECONDS));
    }

    /** Refuses a page's request if the room has closed, and says how. */
    void checkOpen() {
        if (!hasEnded()) return;
        told.complete(true);
        String ending = ended.handle((closed, error) -> error == null
                        ? "The room has closed. This is how it was last seen."
                        : "The room has closed with an error: "
                                + Objects.requireNonNullElse(error.getCause(), error)
                                        .getMessage())
                .join();
        throw new RequestException(HttpURLConnection.HTTP_GONE, ending);
    }

    /** Adds the players. Their figures are totals, from which the page works out rates. */
    void describe(Map<String, Object> state) {
        Map<Integer, PlayerTraffic> traffic = room.traffic();
        List<Object> players = new ArrayList<>();
        room.players().forEach((player, account) -> {
            PlayerTraffic sent = traffic.get(player);
            players.add(
                    sent == null
                            ? Map.of("player", player, "account", account)
                            : Map.of("player", player, "account", account, "traffic", describe(sent)));
        });
        state.put("players", players);
    }

    private Object describe(PlayerTraffic sent) {
        return Map.of(
                "millis",
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime()),
                "roundTrip",
                sent.roundTrip().toNanos(),
                "bytes",
                sent.bytesSent(),
                "datagrams",
                sent.datagrams(),
                "lost",
                sent.lostDatagrams(),
                "types",
                sent.types().stream().map(this::describe).toList());
    }

    private Object describe(PlayerTraffic.TypeBytes sent) {
        Schema schema = Schema.of(room.simulation().game());
        return Map.of(
                "name", schema.shortName(schema.type(sent.type())), "bytes", sent.bytes(), "fields", sent.fields());
    }
}
