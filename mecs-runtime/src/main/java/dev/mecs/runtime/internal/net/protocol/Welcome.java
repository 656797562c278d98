package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameWriter;

/**
 * The server's answer to a {@link Hello} that it accepts.
 *
 * @param player 0 for a watcher
 * @param received the bytes of the {@link ReliableChannel} that the server has taken
 */
public record Welcome(int player, long received) {
    public ByteWriter encode() {
        ByteWriter out = new ByteWriter();
        out.varint(player);
        out.varint(received);
        return out;
    }

    public static Welcome read(ByteReader in) {
        Welcome welcome = new Welcome(in.upTo(FrameWriter.MAX_PLAYERS), in.varint());
        ByteReader.require(welcome.received >= 0 && welcome.received < Long.MAX_VALUE / 2, "A number is out of range.");
        return welcome;
    }
}
