package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.net.protocol.ReliableChannel;

/**
 * What lets a client return to its seat after the server has restarted.
 *
 * @param ticket the hash of the client's
 * @param waiting whether its number was still settling, so that the game has not heard of this player
 */
public record SavedSeat(
        int player, String account, String ticket, long lastDelta, ReliableChannel reliable, boolean waiting) {}
