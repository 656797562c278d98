package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;

/** How one seat learns of the game: by deltas, or in lockstep. It is used between the simulation's ticks. */
interface Downlink {
    /** The client's state, if it has any, may be of another run: it is new, or the server has gone back to a save. */
    void resync(ReliableChannel reliable);

    /** The seat has a new line, so what went outside the reliable channel may be lost. */
    default void connected() {}

    /** Moves what the simulation has produced into the reliable channel, whether or not the seat has a line. */
    void collect(ReliableChannel reliable);

    /** Sends what goes outside the reliable channel. New state waits unless an update is due. */
    default void send(Connection connection, boolean updateDue, long now) {}

    /** Adds what a client that will not return still lacks to the reliable channel, which the goodbye follows. */
    default void addLastState(ReliableChannel reliable) {}

    /** Reads what the client added to a receipt. */
    default void receipt(ByteReader rest, LinkStatistics statistics) {}

    /** Reads a record that is no input, and says why the seat ends, if it does. */
    default CloseReason record(RecordKind kind, ByteReader payload) {
        throw new IllegalArgumentException("A record is out of place.");
    }

    /** The bytes of backlog that came at once, and so are not the client's fault. */
    default long backlogAllowance() {
        return 0;
    }

    /** The number of the last delta, which the records in a saved backlog refer to. */
    default long lastDelta() {
        return 0;
    }
}
