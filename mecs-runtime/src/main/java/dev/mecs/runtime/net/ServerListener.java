package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.internal.service.IgnoredWarnings;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a server does. Calls about a room come on the thread that is running it, between its ticks, so they may
 * use its simulation and must be quick. Calls about different rooms come at the same time. Whatever one throws becomes
 * a {@link #warning}.
 */
public interface ServerListener {
    /** A listener that gives a line of text for each event but ticks, starting with the address and the fingerprint. */
    static ServerListener logging(Consumer<String> lines) {
        return Engines.server(Server.Engine.class).logging(lines);
    }

    /** The server is listening, and has resumed its saved rooms. */
    default void started(Server server) {}

    /** A room has been opened or resumed, and has not ticked yet. This is the place to add bots or to record. */
    default void roomOpened(Room room) {}

    /**
     * A player has a new seat, of which the next tick hears. In a paused room, a player who gets the number of one who
     * has just left is heard of two ticks after the pause.
     *
     * @param account what the {@link Authenticator} gave
     */
    default void playerJoined(Room room, int player, String account) {}

    /** A resumed room holds a seat for a player whom its game knows already, and whose client may return. */
    default void seatRestored(Room room, int player, String account) {}

    /** A client has taken a seat that was there already: its own again, or that of its account. */
    default void playerReturned(Room room, int player) {}

    /** A player's seat has been given up, which one that is saved for a restart has not. The reason is on one line. */
    default void playerLeft(Room room, int player, String reason) {}

    /** A room has run a tick, which took that long. */
    default void ticked(Room room, long nanos) {}

    /** A lockstep peer reports that its checksum differs after that tick. A warning names the recording. */
    default void desynced(Room room, int player, long tick) {}

    /** A room has stopped, and its last save has been taken. Its simulation can still be read, and is then closed. */
    default void roomClosed(Room room) {}

    /** A client was turned away. The reason is on one line. */
    default void refused(InetSocketAddress client, String reason) {}

    /**
     * Something that an operator should know: a room failed, hangs, could not be saved or resumed, or desynced, or a
     * player's input threw. It may come on any thread.
     */
    default void warning(String text, @Nullable Throwable cause) {
        IgnoredWarnings.ignore();
    }

    /** The server has saved and closed its rooms. */
    default void stopped(Server server) {}
}
