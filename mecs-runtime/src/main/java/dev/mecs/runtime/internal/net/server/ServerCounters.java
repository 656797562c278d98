package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import dev.mecs.runtime.internal.schedule.stats.TickStatistics;
import dev.mecs.runtime.net.ServerStats;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/** The counters behind {@link ServerStats}. Any thread may add to them. */
final class ServerCounters extends ServerStats {
    private static final Drop[] REASONS = Drop.values();

    final TrafficCounters traffic = new TrafficCounters();
    final LongAdder rooms = new LongAdder();
    final LongAdder players = new LongAdder();
    final LongAdder connections = new LongAdder();
    final LongAdder ticks = new LongAdder();
    final LongAdder lateTicks = new LongAdder();
    final LongAdder overruns = new LongAdder();
    final LongAdder failedRooms = new LongAdder();
    final LongAdder failedSaves = new LongAdder();
    final LongAdder refusedClients = new LongAdder();
    final LongAdder droppedClients = new LongAdder();
    private final Map<Drop, LongAdder> dropped = new HashMap<>();

    ServerCounters() {
        for (Drop reason : REASONS) dropped.put(reason, new LongAdder());
    }

    /** Adds what a room's last tick dropped. */
    void addDrops(TickStatistics tick) {
        for (Drop reason : REASONS) {
            int count = tick.dropped(reason);
            if (count > 0) Objects.requireNonNull(dropped.get(reason)).add(count);
        }
    }

    @Override
    public long dropped(Drop reason) {
        return Objects.requireNonNull(dropped.get(reason), "The reason is null.")
                .sum();
    }

    @Override
    public int rooms() {
        return rooms.intValue();
    }

    @Override
    public int players() {
        return players.intValue();
    }

    @Override
    public int connections() {
        return connections.intValue();
    }

    @Override
    public long ticks() {
        return ticks.sum();
    }

    @Override
    public long lateTicks() {
        return lateTicks.sum();
    }

    @Override
    public long overruns() {
        return overruns.sum();
    }

    @Override
    public long failedRooms() {
        return failedRooms.sum();
    }

    @Override
    public long failedSaves() {
        return failedSaves.sum();
    }

    @Override
    public long bytesSent() {
        return traffic.bytesSent.sum();
    }

    @Override
    public long bytesReceived() {
        return traffic.bytesReceived.sum();
    }

    @Override
    public long lostDatagrams() {
        return traffic.datagramsLost.sum();
    }

    @Override
    public long refusedClients() {
        return refusedClients.sum();
    }

    @Override
    public long droppedClients() {
        return droppedClients.sum();
    }

    @Override
    public String toString() {
        return rooms + " rooms, " + players + " players, " + connections + " connections; " + ticks + " ticks, "
                + lateTicks + " late, " + overruns + " overruns, " + failedRooms + " failed rooms, " + failedSaves
                + " failed saves; " + bytesSent()
                + " bytes sent, " + bytesReceived() + " received, " + lostDatagrams() + " datagrams lost; "
                + refusedClients + " clients refused, " + droppedClients + " dropped";
    }
}
