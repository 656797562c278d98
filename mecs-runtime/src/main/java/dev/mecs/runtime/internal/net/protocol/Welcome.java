package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameWriter;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a {@link Hello} that it accepts.
 *
 * @param player 0 for a watcher
 * @param received the bytes of the {@link ReliableChannel} that the server has taken
 * @param takeover null unless a reloaded client has got the seat of its earlier session
 */
public record Welcome(int player, long received, @Nullable Takeover takeover) {
    /**
     * Where a reloaded client's earlier session has ended.
     *
     * @param received the bytes of that session's channel that the server has taken
     * @param skipped how many messages, or in lockstep ticks, it never got and only the old code could have read
     */
    public record Takeover(long received, long skipped) {}

    public ByteWriter encode() {
        ByteWriter out = new ByteWriter();
        out.varint(player);
        out.varint(received);
        if (takeover != null) {
            out.varint(takeover.received);
            out.varint(takeover.skipped);
        }
        return out;
    }

    public static Welcome read(ByteReader in) {
        Welcome welcome = new Welcome(
                in.upTo(FrameWriter.MAX_PLAYERS),
                in.varint(),
                in.remaining() > 0 ? new Takeover(in.varint(), in.varint()) : null);
        ByteReader.require(welcome.received >= 0 && welcome.received < Long.MAX_VALUE / 2, "A number is out of range.");
        return welcome;
    }
}
