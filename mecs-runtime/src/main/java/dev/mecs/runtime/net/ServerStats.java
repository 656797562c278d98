package dev.mecs.runtime.net;

import dev.mecs.runtime.TickReport;

/** A server's figures, which any thread may read at any time. Totals count from its start. */
public abstract class ServerStats {
    /** Only MECS extends this class. */
    protected ServerStats() {}

    /** The rooms that are open now. */
    public abstract int rooms();

    /** The players that have a seat now, connected or awaited. */
    public abstract int players();

    /** The connections that are past their handshake now. */
    public abstract int connections();

    /** The ticks of all rooms. */
    public abstract long ticks();

    /** The ticks that began after the next one was due, or were left out because their room was too far behind. */
    public abstract long lateTicks();

    /** The ticks that took longer than the time between two. */
    public abstract long overruns();

    /** The rooms that an exception or a hang has ended. */
    public abstract long failedRooms();

    /** The times that a room could not be saved, or its save deleted. */
    public abstract long failedSaves();

    /** The bytes of UDP payload sent, with QUIC's own. */
    public abstract long bytesSent();

    /** The bytes of UDP payload received, with QUIC's own. */
    public abstract long bytesReceived();

    /** The datagrams that clients report as missing. */
    public abstract long lostDatagrams();

    /** The clients that were turned away in the handshake. */
    public abstract long refusedClients();

    /** The clients that lost their seat for what they sent, or for not keeping up. */
    public abstract long droppedClients();

    /** What the ticks of all rooms have dropped for that reason, as {@link TickReport#dropped} counts it. */
    public abstract long dropped(TickReport.Drop reason);

    /** The figures, on one line. */
    @Override
    public abstract String toString();
}
