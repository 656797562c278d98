package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;

/**
 * The start of a record of numbered input. One frame of input follows it, or for a <i>probe</i> the fingerprint of the
 * client's predicted set. A probe only measures when input arrives.
 *
 * @param number counts a client's inputs and probes from 1
 * @param target the tick that it is for, or {@link #SOONEST}
 */
record InputRecord(long number, long target, boolean isProbe) {
    /** The target of input from a client that is not running ahead. */
    static final long SOONEST = 0;

    /** The furthest that a client runs ahead, and that a server holds input, in ticks. */
    static final int MAX_TICKS_AHEAD = 256;

    ByteWriter encode() {
        ByteWriter out = new ByteWriter();
        out.varint(number);
        out.varint(target);
        out.flag(isProbe);
        return out;
    }

    static InputRecord read(ByteReader in) {
        InputRecord record = new InputRecord(in.varint(), in.varint(), in.flag());
        ByteReader.require(record.number > 0 && record.target >= 0, "A number is out of range.");
        return record;
    }
}
