package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;

/** The kinds of record on a connection's stream. The ordinal is sent, so new kinds may only be appended. */
public enum RecordKind {
    /** The client's first: a {@link Hello}. */
    HELLO,
    /** The server's first: a {@link Welcome}. */
    WELCOME,
    /** Either end's last: whether the client may return, and the reason. */
    BYE,
    /** One frame of input. */
    INPUT,
    /** The number of a delta, and the frames that the simulation sent in its ticks. */
    SENT,
    /** The number and the bytes of a seat's last delta. In lockstep, a snapshot. */
    STATE,
    /** Lockstep: an edit by the host. */
    EDIT,
    /** Lockstep: a tick's checksum and input. */
    TICK,
    /** Lockstep: the tick in which the peer's checksum differed. */
    DESYNC,
    /** From a client that predicts: a number, a target tick, and one frame of input or none. */
    NUMBERED_INPUT,
    /** The room has been reloaded with the same types, so a client stops predicting. It has no payload. */
    RELOADED;

    /** The length of the payload (4 bytes) and the kind (1). */
    static final int HEADER_SIZE = 5;

    private static final RecordKind[] BY_CODE = values();

    static RecordKind of(int code) {
        ByteReader.require(code >= 0 && code < BY_CODE.length, "A record is of an unknown kind.");
        return BY_CODE[code];
    }

    /** Whether it is part of the {@link ReliableChannel}, which outlasts the connection. */
    boolean isCounted() {
        return this != HELLO && this != WELCOME && this != BYE;
    }

    @SuppressWarnings("EnumOrdinal")
    void write(ByteWriter out, ByteWriter payload) {
        out.fixed(Integer.BYTES, payload.size());
        out.fixed(1, ordinal());
        out.append(payload);
    }
}
