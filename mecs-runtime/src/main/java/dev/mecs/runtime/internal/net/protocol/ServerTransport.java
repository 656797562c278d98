package dev.mecs.runtime.internal.net.protocol;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * Accepts a server's connections, and runs its rooms on its scheduler. QUIC implements it, and tests use a simulated
 * network.
 */
public interface ServerTransport extends Scheduler {
    /** Takes new connections, on the transport's thread. */
    interface Acceptor {
        /** Whether a handshake from there may start now. If not, the client is left to try again. */
        boolean canAccept(InetAddress from);

        /** The transport's own handshake may still be going on. */
        void accept(TransportChannel channel);
    }

    /** Starts to listen, and returns the address. */
    InetSocketAddress open(Acceptor acceptor, TrafficCounters traffic) throws IOException;

    /** The SHA-256 of its certificate, in hexadecimal. */
    String fingerprint();

    /** Runs a task that may block for long. */
    void offload(Runnable task);
}
