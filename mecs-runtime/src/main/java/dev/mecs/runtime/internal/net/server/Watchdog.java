package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.spi.GameDescriptor;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rooms of a server that hang. A thread cannot be stopped, so such a room is first reported, and abandoned
 * when the host ends it or the game's own code has been stuck for a minute.
 *
 * <p>It counts its checks and not the time, since a debugger or a GC pause stops it along with the rooms.
 */
final class Watchdog {
    private static final long CHECK_NANOS = 500_000_000;
    private static final int CHECKS_TO_REPORT = 10;
    private static final int CHECKS_TO_ABANDON = 120;

    /** A turn that was still running at each of the last checks. */
    private record Stall(long turn, int checks) {}

    private final ServerContext context;
    private final RoomRegistry registry;
    private Map<LiveRoom, Stall> stalls = Map.of();

    Watchdog(ServerContext context, RoomRegistry registry) {
        this.context = context;
        this.registry = registry;
    }

    void start() {
        context.transport().schedule(this::check, CHECK_NANOS);
    }

    private void check() {
        try {
            Map<LiveRoom, Stall> found = new HashMap<>();
            for (LiveRoom room : registry.rooms()) {
                Stall last = stalls.get(room);
                long turn = room.turns();
                if (room.turnThread() != null) {
                    int checks = last != null && last.turn == turn ? last.checks + 1 : 0;
                    found.put(room, new Stall(turn, checks));
                    if (checks == CHECKS_TO_REPORT
                            || checks == CHECKS_TO_ABANDON
                            || (checks > CHECKS_TO_REPORT && room.lifecycle().wasEnded())) {
                        // A listener may block on the very room that it is warned of.
                        context.transport().offload(() -> handle(room, turn, checks));
                    }
                }
            }
            stalls = found;
        } finally {
            start();
        }
    }

    private void handle(LiveRoom room, long turn, int checks) {
        HangReport report = report(room);
        if (report == null || room.turns() != turn) return;
        String text =
                room + " has been stuck " + report.place() + " for " + ProtocolText.seconds(checks * CHECK_NANOS) + ".";
        if (room.lifecycle().wasEnded() || (checks == CHECKS_TO_ABANDON && report.isInGame())) {
            room.abandon(
                    CloseReason.of("The room failed: it was stuck " + report.place() + "."), report.toException(text));
        } else if (checks == CHECKS_TO_REPORT) {
            room.stalled("The room is stuck " + report.place() + ".");
            context.warn(text, report.toException(text));
        }
    }

    /** Gives up on a room that keeps the server from closing. Its clients may return to its last save. */
    static void abandonAtClose(LiveRoom room) {
        HangReport report = report(room);
        String text = room + " was stuck in a tick when the server closed";
        room.abandon(
                CloseReason.lost("The server has stopped."),
                report == null ? new IOException(text + ".") : report.toException(text + ", " + report.place() + "."));
    }

    private static @Nullable HangReport report(LiveRoom room) {
        Thread thread = room.turnThread();
        return thread == null
                ? null
                : HangReport.of(thread, (GameDescriptor) room.simulation().game());
    }
}
