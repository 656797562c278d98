package dev.mecs.runtime.internal.net.protocol;

import java.util.concurrent.atomic.LongAdder;

/**
 * Counts the traffic of a client or a server, from any thread. Bytes are those of UDP payloads, encryption and
 * retransmissions included.
 */
public final class TrafficCounters {
    public final LongAdder bytesSent = new LongAdder();
    public final LongAdder bytesReceived = new LongAdder();

    /** Datagrams sent from here that the other end reports as missing. */
    public final LongAdder datagramsLost = new LongAdder();
}
