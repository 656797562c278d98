package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Exchange;
import dev.mecs.runtime.internal.net.Gauge;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.RecordKind;

/** How one seat learns of the game: by deltas, or in lockstep. It is used between the simulation's ticks. */
interface Downlink {
    /** The client's state, if it has any, may be of another run: it is new, or the server has gone back to a save. */
    void startOver(Exchange exchange);

    /** The seat has a new line, so what went outside the exchange may be lost. */
    default void connected() {}

    /** Moves what the simulation has produced into the exchange, whether or not the seat has a line. */
    void collect(Exchange exchange);

    /** Sends what goes outside the exchange. New state waits unless an update is due. */
    default void send(Line line, boolean updateDue, long now) {}

    /** Adds what a client that will not return still lacks to the exchange, which the goodbye follows. */
    default void conclude(Exchange exchange) {}

    /** Reads what the client added to a receipt. */
    default void receipt(ByteReader rest, Gauge gauge) {}

    /** Reads a record that is no input, and says why the seat ends, if it does. */
    default Ending record(RecordKind kind, ByteReader payload) {
        throw new IllegalArgumentException("A record is out of place.");
    }

    /** The bytes of backlog that came at once, and so are not the client's fault. */
    default long allowance() {
        return 0;
    }

    /** The number of the last delta, which the records in a saved backlog refer to. */
    default long lastDelta() {
        return 0;
    }
}
