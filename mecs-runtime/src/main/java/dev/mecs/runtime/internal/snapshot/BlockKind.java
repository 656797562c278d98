package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteReader;

/**
 * The kinds of block in a snapshot or a recording. After its header a file is a series of blocks, each a kind, a
 * length, a payload and a CRC-32C of those three.
 */
public enum BlockKind {
    /** The game's types. */
    SCHEMA(1),
    /** A snapshot's or a keyframe's outline, with its contents in the DATA blocks that follow. */
    STATE(2),
    /** Like STATE, for a snapshot that was restored while recording. */
    RESTORE(3),
    DATA(4),
    /** An edit by the host. */
    EDIT(5),
    /** A tick's checksum, input and trace. */
    TICK(6),
    /** The input and the message of a tick that threw. */
    FAILURE(7),
    /** The file is complete. */
    END(8),
    /** In a snapshot that a server saved, the room's seats. */
    SEATS(9);

    static final int HEAD_SIZE = 1 + Integer.BYTES;
    public static final int OVERHEAD = HEAD_SIZE + Integer.BYTES;

    private static final BlockKind[] ALL = values();

    private final int code;

    BlockKind(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }

    static BlockKind of(int code) {
        ByteReader.require(code >= 1 && code <= ALL.length, "A block is of an unknown kind.");
        return ALL[code - 1];
    }
}
