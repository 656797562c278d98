package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.net.protocol.ReliableChannel;

/**
 * A seat as it is saved, with all that its client needs to return to it after the server has restarted.
 *
 * @param ticket the hash of the client's ticket
 * @param waiting whether its number was still settling, so that the game has not been told of this player
 * @param ids those of the spawns and messages that its client predicts, or no bytes
 */
@SuppressWarnings("ArrayRecordComponent")
public record SavedSeat(
        int player,
        String account,
        String ticket,
        long lastDelta,
        ReliableChannel reliable,
        boolean waiting,
        byte[] ids) {}
