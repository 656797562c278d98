package dev.mecs.runtime.internal.input;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;

/**
 * The start of a record of numbered input. One frame of input follows it, or for a <i>probe</i> the fingerprint of the
 * client's predicted set. A probe only measures when input arrives.
 *
 * @param number counts a client's inputs and probes from 1
 * @param target the tick that it is for, or {@link #SOONEST}
 */
public record InputRecord(long number, long target, boolean isProbe) {
    /** The target of input from a client that is not running ahead. */
    public static final long SOONEST = 0;

    /** The furthest that a client runs ahead, and that a server holds input, in ticks. */
    public static final int MAX_TICKS_AHEAD = 256;

    public ByteWriter encode() {
        ByteWriter out = new ByteWriter();
        out.varint(number);
        out.varint(target);
        out.flag(isProbe);
        return out;
    }

    public static InputRecord read(ByteReader in) {
        InputRecord record = new InputRecord(in.varint(), in.varint(), in.flag());
        ByteReader.require(record.number > 0 && record.target >= 0, "A number is out of range.");
        return record;
    }

    /** Skips what precedes the frame in such a record, and says whether a frame of input follows. */
    public static boolean skipToFrame(ByteReader payload) {
        boolean isProbe = read(payload).isProbe();
        if (isProbe) payload.take(Long.BYTES);
        return !isProbe;
    }
}
