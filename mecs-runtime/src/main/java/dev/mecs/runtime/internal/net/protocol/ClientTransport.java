package dev.mecs.runtime.internal.net.protocol;

/** A client's transport, to one server. */
public interface ClientTransport extends Scheduler {
    /** Starts a connection, which may be written to at once. A failure arrives in its receive buffer. */
    TransportChannel connect(TrafficCounters traffic);
}
