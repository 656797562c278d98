package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The listener behind {@link ServerListener#logging}, which writes a server's events as lines of text. */
final class ServerLog implements ServerListener {
    private final Consumer<String> lines;

    ServerLog(Consumer<String> lines) {
        this.lines = Preconditions.checkNotNull(lines, "The consumer of lines");
    }

    @Override
    public void started(Server server) {
        lines.accept("Listening on " + ProtocolText.address(server.address()) + " (UDP)");
        lines.accept("Fingerprint " + server.fingerprint());
    }

    @Override
    public void roomOpened(Room room) {
        lines.accept(room + " opened at tick " + room.simulation().tickNumber());
    }

    @Override
    public void playerJoined(Room room, int player, String account) {
        lines.accept(room + ": player " + player + " joined"
                + (account.isEmpty() ? "" : " as " + ProtocolText.sanitize(account)));
    }

    @Override
    public void seatRestored(Room room, int player, String account) {
        lines.accept(room + ": player " + player + " is awaited");
    }

    @Override
    public void playerReturned(Room room, int player) {
        lines.accept(room + ": player " + player + " is back");
    }

    @Override
    public void playerLeft(Room room, int player, String reason) {
        lines.accept(room + ": player " + player + " left. " + reason);
    }

    @Override
    public void roomClosed(Room room) {
        lines.accept(room + " closed");
    }

    @Override
    public void refused(InetSocketAddress client, String reason) {
        lines.accept("Refused " + ProtocolText.address(client) + ". " + reason);
    }

    @Override
    public void warning(String text, @Nullable Throwable cause) {
        lines.accept("Warning: " + ProtocolText.sanitize(text));
        if (cause != null) {
            StringWriter trace = new StringWriter();
            cause.printStackTrace(new PrintWriter(trace));
            trace.toString()
                    .lines()
                    .map(line -> "  " + ProtocolText.sanitize(line))
                    .forEach(lines);
        }
    }

    @Override
    public void stopped(Server server) {
        lines.accept("Stopped");
    }
}
