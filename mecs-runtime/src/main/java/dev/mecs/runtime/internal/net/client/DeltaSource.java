package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.prediction.ClientPredictor;
import dev.mecs.runtime.internal.prediction.SentInput;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a view with the server's deltas and messages. A message never reaches the view before the state of its tick.
 */
final class DeltaSource extends RemoteSource {
    static final String CONTENTS = "what the server sends";

    // Past these, deltas are not confirmed, so the server merges them.
    private static final int MAX_WAITING_DELTAS = 256;
    private static final int MAX_WAITING_DELTA_BYTES = 4 << 20;

    private static final int MAX_WAITING_MESSAGE_BYTES = 4 << 20;

    /** What a waiting record takes beyond its bytes. */
    private static final int RECORD_OVERHEAD = 100;

    /** The numbers of a connection's deltas are below this, so that those of a later connection can come after. */
    private static final long CONNECTION_STEP = 1L << 40;

    private static final long PROBE_NANOS = 100_000_000;

    private record Sent(long order, FrameBuffer entries, int frameBytes) {}

    private final Queue<Sent> messages = new ArrayDeque<>();
    private final DeltaHeader header = new DeltaHeader();
    private final MessageReader messageReader = new MessageReader();
    private final MessageCheck check;
    private FragmentAssembler assembler = new FragmentAssembler();
    // Null unless the client predicts.
    private final @Nullable SentInput numbered;
    private final @Nullable ClientPredictor predictor;
    private long lastProbe;
    private long connection;
    private long shown;
    private long fence;
    private int messageBytes;
    private long entryBytes;
    private long skipped;
    private boolean hasState;
    private boolean hasLastDelta;

    DeltaSource(Session session, TypeRegistry registry, @Nullable ClientPredictor predictor) {
        super(session, registry);
        check = new MessageCheck(registry);
        this.predictor = predictor;
        numbered = predictor == null ? null : predictor.connect(session::now, this::beginFrame);
        lastProbe = session.now() - PROBE_NANOS;
    }

    @Override
    void sendChecked(FrameBuffer input) {
        if (numbered == null) super.sendChecked(input);
        else session.send(RecordKind.NUMBERED_INPUT, numbered.add(input));
    }

    @Override
    Map<Long, Long> counters() {
        return numbered == null ? Map.of() : numbered.counters(Hello.MAX_COUNTERS);
    }

    private void beginFrame() {
        synchronized (session) {
            CloseReason end = session.closeReason();
            if (predictor != null && end != null && !end.isReload()) predictor.disconnected(end.reason());
            if (numbered != null && session.isConnected() && session.now() - lastProbe >= PROBE_NANOS) {
                lastProbe = session.now();
                session.send(RecordKind.NUMBERED_INPUT, numbered.probe());
            }
        }
    }

    @Override
    void connected() {
        // The missing messages will come after these deltas, when other entities may have their recipients' indices.
        buffer.dropBehindFence(fence);
        assembler = new FragmentAssembler();
        connection += CONNECTION_STEP;
        // The server may have gone back to a save, and the messages that wait here are from before that.
        FrameBuffer restore = new FrameBuffer();
        restore.fixed(1, MessageReader.RESTORE);
        queue(new Sent(connection, restore, 0));
    }

    @Override
    void record(RecordKind kind, ByteReader payload, long now) {
        if (kind == RecordKind.STATE) {
            takeLastDelta(payload, now);
        } else if (kind == RecordKind.RELOADED) {
            if (predictor != null) predictor.markOutdated(reasonToStop(predictor, payload));
        } else {
            ByteReader.require(kind == RecordKind.SENT, "A record is out of place.");
            takeMessages(payload);
        }
    }

    /** The record is empty after a reload of the server, and has its predicted set if the client's is another. */
    private static String reasonToStop(ClientPredictor predictor, ByteReader payload) {
        if (payload.remaining() == 0) return ClientPredictor.SERVER_RELOADED;
        List<String> names = new ArrayList<>();
        for (int left = payload.count(); left > 0; left--) names.add(payload.text());
        return ProtocolText.sanitize(predictor.describeMismatch(names));
    }

    private void takeLastDelta(ByteReader payload, long now) {
        long number = payload.varint();
        byte[] delta = payload.bytes(payload.remaining());
        ByteReader.require(
                number > assembler.newest() && !hasLastDelta && !DeltaHeader.isChained(delta),
                "A record is out of place.");
        hasLastDelta = true;
        assembler.completed(number);
        // If the view has not started, the delta is dropped, so that joining fails with the goodbye's reason.
        if (hasState) {
            takeDelta(delta, now);
        }
    }

    private void takeMessages(ByteReader payload) {
        long order = connection + payload.varint();
        FrameBuffer entries = payload.frames();
        ByteReader.require(!entries.isEmpty(), "A record holds no message.");
        FrameBuffer frames = messageReader.over(entries, 0, entries.size()).drainTo(new FrameBuffer());
        if (messageBytes + frames.size() > MAX_WAITING_MESSAGE_BYTES
                || entryBytes > 2L * UpdateQueue.MAX_RECIPIENT_BYTES) {
            messages.clear();
            throw new IllegalArgumentException("More than " + (MAX_WAITING_MESSAGE_BYTES >> 20)
                    + " MiB of messages were waiting for this view. Update it more often, or send fewer.");
        }
        check.messages(frames);
        queue(new Sent(order, entries, frames.size()));
        if (messageReader.lastFence() != 0) {
            fence = connection + messageReader.lastFence();
        }
    }

    private void queue(Sent sent) {
        messages.add(sent);
        messageBytes += sent.frameBytes;
        entryBytes += sent.entries.size() + RECORD_OVERHEAD;
    }

    @Override
    void fragment(ByteReader fragment, long arrived) {
        if (buffer.size() >= MAX_WAITING_DELTAS || buffer.bytes() > MAX_WAITING_DELTA_BYTES) {
            return;
        }
        try {
            for (byte[] delta = assembler.add(fragment); delta != null; delta = assembler.next()) {
                takeDelta(delta, arrived);
            }
        } catch (OutOfMemoryError | IllegalStateException full) {
            if (!Heap.isFull(full)) throw full;
            assembler.discard();
            throw new IllegalArgumentException(Heap.refusal(CONTENTS, full).getMessage(), full);
        }
    }

    private void takeDelta(byte[] delta, long arrived) {
        header.read(new ByteReader(delta, 0, delta.length));
        ByteReader.require(hasState || !header.continues(), "The first delta is not the whole state.");
        // A new view needs its first state at once. A reloaded one has entities that messages may be on their way to.
        boolean first = !hasState && session.takeover() == null;
        hasState = true;
        buffer.add(new Arrival(
                null,
                connection + assembler.newest(),
                first || header.fence() == 0 ? 0 : connection + header.fence(),
                header.tick(),
                header.speed(),
                header.continues(),
                new ByteReader(delta, 0, delta.length),
                arrived));
    }

    @Override
    void writeReceipt(ByteWriter out) {
        out.varint(Math.max(0, fence - connection));
        assembler.writeReceipt(out);
    }

    @Override
    boolean isReceiptAwaited() {
        return assembler.isAwaited();
    }

    @Override
    boolean hasState() {
        return hasState;
    }

    @Override
    public void receive(UpdateQueue into) {
        synchronized (session) {
            for (Arrival due = nextPastFence(); due != null; due = nextPastFence()) {
                into.deltas().append(due.bytes().array(), 0, due.bytes().remaining());
                shown = due.order();
                moveMessages(shown, into);
                into.endUpdate();
            }
            moveMessages(session.isDraining() ? Long.MAX_VALUE : shown, into);
            into.countDropped(skipped);
            skipped = 0;
        }
    }

    @Override
    void skipped(long count) {
        synchronized (session) {
            skipped += count;
        }
    }

    private @Nullable Arrival nextPastFence() {
        return buffer.nextFence() <= fence || session.closeReason() != null ? nextDue() : null;
    }

    private void moveMessages(long lastOrder, UpdateQueue into) {
        while (!messages.isEmpty() && messages.element().order <= lastOrder) {
            Sent sent = messages.remove();
            messageBytes -= sent.frameBytes;
            entryBytes -= sent.entries.size() + RECORD_OVERHEAD;
            into.messages().append(sent.entries);
        }
    }

    @Override
    public boolean isTrusted() {
        return false;
    }
}
