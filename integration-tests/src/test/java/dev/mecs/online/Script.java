package dev.mecs.online;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A fuzzer's input as steps, each a kind, a length of one byte, and that many bytes. */
final class Script {
    /** Bytes for the stream, as they are. */
    static final int STREAM = 0;

    static final int DATAGRAM = 1;

    /** A record's kind and payload, which are given the right length. */
    static final int RECORD = 2;

    /** A delta, which is sent as one fragment. */
    static final int DELTA = 3;

    private final ByteWriter steps = new ByteWriter();

    Script add(int kind, byte[] bytes) {
        steps.fixed(1, kind);
        steps.fixed(1, bytes.length);
        steps.append(bytes, 0, bytes.length);
        return this;
    }

    Script record(RecordKind kind, ByteWriter payload) {
        return add(
                RECORD,
                ByteBuffer.allocate(1 + payload.size())
                        .put((byte) kind.ordinal())
                        .put(payload.toArray())
                        .array());
    }

    /** The input, after a first byte that chooses the set-up. */
    byte[] toBytes(int setUp) {
        return ByteBuffer.allocate(1 + steps.size())
                .put((byte) setUp)
                .put(steps.toArray())
                .array();
    }

    static void play(byte[] input, Connection connection, Runnable afterEach) {
        long deltas = 0;
        for (int at = 1; at + 2 <= input.length; at += 2 + (input[at + 1] & 0xFF)) {
            byte[] bytes = Arrays.copyOfRange(input, at + 2, Math.min(input.length, at + 2 + (input[at + 1] & 0xFF)));
            switch (input[at] & 3) {
                case STREAM -> connection.channel().write(bytes);
                case DATAGRAM -> connection.channel().writeDatagram(bytes);
                case RECORD ->
                    connection
                            .channel()
                            .write(ByteBuffer.allocate(4 + bytes.length)
                                    .order(ByteOrder.LITTLE_ENDIAN)
                                    .putInt(bytes.length - 1)
                                    .put(bytes)
                                    .array());
                default -> {
                    ByteWriter fragment = connection.beginFragment();
                    LongStream.of(++deltas, 1, 0, 0).forEach(fragment::varint);
                    fragment.append(bytes, 0, bytes.length);
                    connection.writeDatagram();
                }
            }
            connection.channel().flush();
            afterEach.run();
        }
    }
}
