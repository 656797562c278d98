package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.net.Traffic;
import java.util.concurrent.atomic.LongAdder;

/** A server's figures, which any thread may read at any time. Totals count from its start. */
public final class ServerStats {
    final Traffic traffic = new Traffic();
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

    ServerStats() {}

    /** The rooms that are open now. */
    public int rooms() {
        return rooms.intValue();
    }

    /** The players that have a seat now, connected or awaited. */
    public int players() {
        return players.intValue();
    }

    /** The connections that are past their handshake now. */
    public int connections() {
        return connections.intValue();
    }

    /** The ticks of all rooms. */
    public long ticks() {
        return ticks.sum();
    }

    /** The ticks that began after the next one was due, or were left out because their room was too far behind. */
    public long lateTicks() {
        return lateTicks.sum();
    }

    /** The ticks that took longer than the time between two. */
    public long overruns() {
        return overruns.sum();
    }

    /** The rooms that an exception or a hang has ended. */
    public long failedRooms() {
        return failedRooms.sum();
    }

    /** The times that a room could not be saved, or its save deleted. */
    public long failedSaves() {
        return failedSaves.sum();
    }

    /** The bytes of UDP payload sent, with QUIC's own. */
    public long bytesSent() {
        return traffic.bytesSent.sum();
    }

    /** The bytes of UDP payload received, with QUIC's own. */
    public long bytesReceived() {
        return traffic.bytesReceived.sum();
    }

    /** The datagrams that clients report as missing. */
    public long lostDatagrams() {
        return traffic.datagramsLost.sum();
    }

    /** The clients that were turned away in the handshake. */
    public long refusedClients() {
        return refusedClients.sum();
    }

    /** The clients that lost their seat for what they sent, or for not keeping up. */
    public long droppedClients() {
        return droppedClients.sum();
    }

    /** The figures, on one line. */
    @Override
    public String toString() {
        return rooms + " rooms, " + players + " players, " + connections + " connections; " + ticks + " ticks, "
                + lateTicks + " late, " + overruns + " overruns, " + failedRooms + " failed rooms, " + failedSaves
                + " failed saves; " + bytesSent()
                + " bytes sent, " + bytesReceived() + " received, " + lostDatagrams() + " datagrams lost; "
                + refusedClients + " clients refused, " + droppedClients + " dropped";
    }
}
