package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.input.HeldInput;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.prediction.PredictionFeed;
import dev.mecs.runtime.internal.replication.PlayerSlot;

/** Sends the game to one seat, by deltas or in lockstep. It is used under the simulation's lock, between ticks. */
interface Downlink {
    /** Sends the whole state as a reset, because the client is new or the server has gone back to a save. */
    void resync(ReliableChannel reliable);

    /** Starts again on an empty channel, for a client that has kept its view over a reload, and so needs no reset. */
    default void restart(ReliableChannel reliable) {}

    /** Called when the seat has a new connection, since what was sent outside the reliable channel may be lost. */
    default void connected() {}

    /** Moves what the simulation has produced into the reliable channel, whether or not the seat is connected. */
    void collect(ReliableChannel reliable);

    /** Sends what goes outside the reliable channel. New state waits unless an update is due. */
    default void send(Connection connection, boolean updateDue, long now) {}

    /** Adds the final state to the reliable channel, ahead of the goodbye to a client that will not return. */
    default void addLastState(ReliableChannel reliable) {}

    /** Sends the state that pacing has held back, ahead of the goodbye of a server that will be back. */
    default void sendHeldBack(Connection connection) {}

    /** Reads what the client added to a receipt. */
    default void receipt(ByteReader rest, LinkStatistics statistics, long now) {}

    /** Reads a record that is no input, and says why the seat ends, if it does. */
    default CloseReason record(RecordKind kind, ByteReader payload) {
        throw new IllegalArgumentException("A record is out of place.");
    }

    /** Starts to add to each update what the player predicts from. */
    default PredictionFeed predict(PlayerSlot slot, HeldInput input, byte[] saved) {
        throw new IllegalArgumentException("A record is out of place.");
    }

    /** How far the backlog may exceed its limit, because the server added that much at once. */
    default long backlogAllowance() {
        return 0;
    }

    /** The number of the last delta, which the records in a saved backlog refer to. */
    default long lastDelta() {
        return 0;
    }
}
