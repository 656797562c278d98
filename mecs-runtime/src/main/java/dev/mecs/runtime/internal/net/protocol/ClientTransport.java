package dev.mecs.runtime.internal.net.protocol;

/** Opens a client's connections to one server. QUIC implements it, and tests use a simulated network. */
public interface ClientTransport extends Scheduler {
    /** Starts a connection, which may be written to at once. A failure arrives in its receive buffer. */
    TransportChannel connect(TrafficCounters traffic);
}
