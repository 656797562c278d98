package dev.mecs.runtime.internal.net;

/** A client's transport, to one server. */
public interface Dialer extends Scheduler {
    /** Starts a connection, which may be written to at once. A failure arrives in its mailbox. */
    Wire dial(Traffic traffic);
}
