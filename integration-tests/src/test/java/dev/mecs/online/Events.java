package dev.mecs.online;

import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.ServerListener;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a server has told its listeners. */
final class Events implements ServerListener {
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final List<String> refusals = new CopyOnWriteArrayList<>();
    final List<String> leaves = new CopyOnWriteArrayList<>();
    final List<Long> desyncs = new CopyOnWriteArrayList<>();

    @Override
    public void warning(String text, Throwable cause) {
        warnings.add(cause == null ? text : text + " " + cause.getMessage());
    }

    @Override
    public void refused(InetSocketAddress client, String reason) {
        refusals.add(reason);
    }

    @Override
    public void playerLeft(Room room, int player, String reason) {
        leaves.add(player + ": " + reason);
    }

    @Override
    public void desynced(Room room, int player, long tick) {
        desyncs.add(tick);
    }
}
