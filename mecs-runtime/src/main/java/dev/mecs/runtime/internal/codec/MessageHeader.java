package dev.mecs.runtime.internal.codec;

/**
 * The eight bytes that start a frame, read as one little-endian number: the kind (1 byte), the player (1), the length
 * of the payload (2) and the type's number in the {@link Catalog} (4).
 */
final class MessageHeader {
    static final int SIZE = Long.BYTES;

    private MessageHeader() {}

    static long of(FrameKind kind, int player, int length, int type) {
        return kind.code() | (long) player << 8 | (long) length << 16 | (long) type << 32;
    }

    static FrameKind kind(long header) {
        return FrameKind.of((int) header & 0xFF);
    }

    static int player(long header) {
        return (int) header >>> 8 & 0xFF;
    }

    static int length(long header) {
        return (int) header >>> 16;
    }

    static int type(long header) {
        return (int) (header >>> 32);
    }
}
