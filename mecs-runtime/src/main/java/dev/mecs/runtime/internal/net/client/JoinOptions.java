package dev.mecs.runtime.internal.net.client;

/**
 * The options with which a client joins a room. Times are in nanoseconds.
 *
 * @param timeout how long a handshake may take, and how long the server may be silent
 * @param reconnectFor how long to try again after losing the connection
 * @param maxHold the longest that the jitter buffer keeps a tick
 */
record JoinOptions(String room, boolean watching, String credentials, long timeout, long reconnectFor, long maxHold) {}
