package dev.mecs.online;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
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
    final TransportChannel wire;
    final Connection line;
    private final TypeRegistry typeRegistry = new TypeRegistry((GameDescriptor) BazaarRegistry.get());
    int player = -1;
    int sentRecords;

    Stranger(ClientTransport dialer) {
        wire = dialer.dial(new TrafficCounters());
        line = new Connection(wire, dialer, new TrafficCounters());
    }

    static GameManifest terms() {
        return terms(BazaarRegistry.get());
    }

    static GameManifest terms(GameRegistry registry) {
        GameDescriptor game = (GameDescriptor) registry;
        return GameManifest.of(game.name(), game.ticksPerSecond(), game.records(), Map.of());
    }

    static Hello hello(String room, boolean watching, GameManifest terms) {
        return new Hello(room, watching, false, "", "a stranger's ticket", 1, false, 0, terms);
    }

    void say(RecordKind kind, ByteWriter payload) {
        line.send(kind, payload);
        line.flush();
    }

    void raw(byte[] bytes) {
        wire.write(bytes);
        wire.flush();
    }

    FrameBuffer frame(int from, Object message) {
        FrameBuffer frame = new FrameBuffer();
        new FrameWriter(typeRegistry).message(frame, from, 0, message);
        return frame;
    }

    boolean isWelcome() {
        line.poll(this);
        return player >= 0;
    }

    /** Why the server has closed the connection, or null. */
    String reason() {
        line.poll(this);
        return line.ending() == null ? null : line.ending().reason();
    }

    @Override
    public int maxRecord() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean record(RecordKind kind, ByteReader payload) {
        if (kind == RecordKind.WELCOME) {
            player = Welcome.read(payload).player();
            line.establish(new ReliableChannel());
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
