package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.net.MessageCheck;
import dev.mecs.runtime.internal.net.RecordKind;
import dev.mecs.runtime.internal.view.DeltaHeader;
import java.util.ArrayDeque;
import java.util.Queue;

/** Feeds a view the server's deltas, and the messages of each tick no sooner than its state. */
public final class DeltaFeed extends RemoteFeed {
    // Past these, deltas are not confirmed, so the server merges them.
    private static final int MAX_WAITING_DELTAS = 256;
    private static final int MAX_WAITING_DELTA_BYTES = 4 << 20;

    private static final int MAX_WAITING_MESSAGE_BYTES = 4 << 20;

    /** The numbers of a connection's deltas are below this, so that those of a later connection can come after. */
    private static final long CONNECTION_STEP = 1L << 40;

    private record Sent(long order, FrameBuffer frames) {}

    private final Queue<Sent> messages = new ArrayDeque<>();
    private final DeltaHeader header = new DeltaHeader();
    private final MessageCheck check;
    private Assembler assembler = new Assembler();
    private long connection;
    private long shown;
    private int messageBytes;
    private boolean hasState;
    private boolean concluded;

    public DeltaFeed(Session session, Catalog catalog) {
        super(session, catalog);
        check = new MessageCheck(catalog);
    }

    @Override
    public void connected() {
        assembler = new Assembler();
        connection += CONNECTION_STEP;
    }

    @Override
    public void record(RecordKind kind, ByteReader payload, long now) {
        if (kind == RecordKind.STATE) {
            takeLastDelta(payload, now);
        } else {
            ByteReader.require(kind == RecordKind.SENT, "A record is out of place.");
            takeMessages(payload);
        }
    }

    private void takeLastDelta(ByteReader payload, long now) {
        long number = payload.varint();
        byte[] delta = payload.bytes(payload.remaining());
        ByteReader.require(number > assembler.newest() && !concluded, "A record is out of place.");
        concluded = true;
        assembler.completed(number);
        // A client that has not started is better served by the goodbye's reason.
        if (hasState) {
            takeDelta(delta, now);
        }
    }

    private void takeMessages(ByteReader payload) {
        Sent sent = new Sent(connection + payload.varint(), payload.frames());
        messageBytes += sent.frames.size();
        if (messageBytes > MAX_WAITING_MESSAGE_BYTES) {
            messages.clear();
            throw new IllegalArgumentException("More than " + (MAX_WAITING_MESSAGE_BYTES >> 20)
                    + " MiB of messages were waiting for this view. Update it more often, or send fewer.");
        }
        ByteReader.require(!check.messages(sent.frames).isEmpty(), "A record holds no message.");
        messages.add(sent);
    }

    @Override
    public void fragment(ByteReader fragment, long arrived) {
        if (buffer.size() >= MAX_WAITING_DELTAS || buffer.bytes() > MAX_WAITING_DELTA_BYTES) {
            return;
        }
        byte[] delta = assembler.add(fragment);
        if (delta != null) {
            takeDelta(delta, arrived);
        }
    }

    private void takeDelta(byte[] delta, long arrived) {
        header.read(new ByteReader(delta, 0, delta.length));
        ByteReader.require(hasState || !header.continues(), "The first delta is not the whole state.");
        hasState = true;
        buffer.add(new Arrival(
                null,
                connection + assembler.newest(),
                header.tick(),
                header.speed(),
                header.continues(),
                new ByteReader(delta, 0, delta.length),
                arrived));
    }

    @Override
    public void writeReceipt(ByteWriter out) {
        assembler.writeReceipt(out);
    }

    @Override
    public boolean isReceiptAwaited() {
        return assembler.isAwaited();
    }

    @Override
    public boolean hasState() {
        return hasState;
    }

    @Override
    public void receive(ByteWriter intoDeltas, FrameBuffer intoMessages) {
        synchronized (session) {
            for (Arrival due = nextDue(); due != null; due = nextDue()) {
                intoDeltas.append(due.bytes().array(), 0, due.bytes().remaining());
                shown = due.order();
            }
            while (!messages.isEmpty() && (messages.element().order <= shown || session.ending() != null)) {
                FrameBuffer frames = messages.remove().frames;
                messageBytes -= frames.size();
                intoMessages.append(frames);
            }
        }
    }

    @Override
    public boolean isTrusted() {
        return false;
    }
}
