package dev.mecs.online;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.net.Dialer;
import dev.mecs.runtime.internal.net.Exchange;
import dev.mecs.runtime.internal.net.Hello;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.RecordKind;
import dev.mecs.runtime.internal.net.Terms;
import dev.mecs.runtime.internal.net.Traffic;
import dev.mecs.runtime.internal.net.Welcome;
import dev.mecs.runtime.internal.net.Wire;
import dev.mecs.runtime.internal.view.MessageCursor;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Map;

/** A client that speaks the protocol by hand, so that it can say what an honest one never would. */
final class Stranger implements Line.Reader {
    final Wire wire;
    final Line line;
    private final Catalog catalog = new Catalog((GameDescriptor) BazaarRegistry.get());
    int player = -1;
    int sentRecords;

    Stranger(Dialer dialer) {
        wire = dialer.dial(new Traffic());
        line = new Line(wire, dialer, new Traffic());
    }

    static Terms terms() {
        return terms(BazaarRegistry.get());
    }

    static Terms terms(GameRegistry registry) {
        GameDescriptor game = (GameDescriptor) registry;
        return Terms.of(game.name(), game.ticksPerSecond(), game.records(), Map.of());
    }

    static Hello hello(String room, boolean watching, Terms terms) {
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
        new FrameWriter(catalog).message(frame, from, 0, message);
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
            line.establish(new Exchange());
        }
        if (kind == RecordKind.SENT) {
            payload.varint();
            FrameBuffer entries = payload.frames();
            if (new MessageCursor().over(entries, 0, entries.size()).next()) sentRecords++;
        }
        payload.take(payload.remaining());
        return true;
    }

    @Override
    public void fragment(ByteReader fragment, long arrived) {}
}
