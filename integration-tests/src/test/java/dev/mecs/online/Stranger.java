package dev.mecs.online;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.input.InputRecord;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.GameManifest;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import dev.mecs.runtime.internal.net.protocol.Welcome;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Map;

/** A client that speaks the protocol by hand, so that it can say what an honest one never would. */
final class Stranger implements Connection.Reader {
    final TransportChannel channel;
    final Connection connection;
    private final TypeRegistry typeRegistry = TypeRegistry.of((GameDescriptor) BazaarRegistry.get());
    int player = -1;
    int sentRecords;

    Stranger(ClientTransport transport) {
        channel = transport.connect(new TrafficCounters());
        connection = new Connection(channel, transport, new TrafficCounters());
    }

    static GameManifest manifest() {
        return manifest(BazaarRegistry.get());
    }

    static GameManifest manifest(GameRegistry registry) {
        GameDescriptor game = (GameDescriptor) registry;
        return GameManifest.of(game.name(), game.ticksPerSecond(), game.records(), Map.of());
    }

    static Hello hello(String room, boolean watching, GameManifest manifest) {
        return new Hello(room, watching, false, "", "a stranger's ticket", 1, false, 0, manifest, Map.of());
    }

    void say(RecordKind kind, ByteWriter payload) {
        connection.send(kind, payload);
        connection.flush();
    }

    /** The payload of an input that a predicting client sends for the next tick. */
    ByteWriter numbered(long number, Object message) {
        ByteWriter payload = new InputRecord(number, InputRecord.SOONEST, false).encode();
        payload.append(frame(1, message));
        return payload;
    }

    void raw(byte[] bytes) {
        channel.write(bytes);
        channel.flush();
    }

    FrameBuffer frame(int from, Object message) {
        FrameBuffer frame = new FrameBuffer();
        new FrameWriter(typeRegistry).message(frame, from, 0, message);
        return frame;
    }

    boolean isWelcome() {
        connection.poll(this);
        return player >= 0;
    }

    /** Why the server has closed the connection, or null. */
    String reason() {
        connection.poll(this);
        return connection.closeReason() == null
                ? null
                : connection.closeReason().reason();
    }

    @Override
    public int maxRecord() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean record(RecordKind kind, ByteReader payload) {
        if (kind == RecordKind.WELCOME) {
            player = Welcome.read(payload).player();
            connection.establish(new ReliableChannel());
        }
        if (kind == RecordKind.SENT) {
            payload.varint();
            FrameBuffer entries = payload.frames();
            if (new MessageReader().over(entries, 0, entries.size()).next()) sentRecords++;
        }
        payload.take(payload.remaining());
        return true;
    }

    @Override
    public void fragment(ByteReader fragment, long arrived) {}
}
