package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.replication.UpdateSource;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a view from a server, by deltas or in lockstep. The {@link Session} passes it what arrives, under the session's
 * monitor, and it rejects bad data by throwing {@link IllegalArgumentException}.
 */
abstract sealed class RemoteSource implements UpdateSource permits DeltaSource, LockstepSource {
    final Session session;
    final JitterBuffer buffer;
    private final MessageCheck check;

    RemoteSource(Session session, TypeRegistry registry) {
        this.session = session;
        buffer = new JitterBuffer(session.ticksPerSecond(), session.options().maxHold());
        check = new MessageCheck(registry);
    }

    /** Called when a new connection has been welcomed. */
    void connected() {}

    /** Takes a record of the reliable channel. */
    abstract void record(RecordKind kind, ByteReader payload, long now);

    /** Takes a datagram with a part of a delta. */
    void fragment(ByteReader fragment, long arrived) {
        throw new IllegalArgumentException("A fragment of a delta is out of place.");
    }

    /** Appends what this source has to confirm to a receipt. */
    void writeReceipt(ByteWriter out) {}

    /** Whether the server is waiting for a receipt, which must then be sent at once. */
    boolean isReceiptAwaited() {
        return false;
    }

    /** Whether a whole state has arrived, so that the view can start. */
    abstract boolean hasState();

    /** Connects, and waits for the state. It returns false if the session has ended instead. */
    final boolean start() {
        return session.start(this);
    }

    /** The next arrival that is due, or null. Once the session has ended, all are due. */
    final @Nullable Arrival nextDue() {
        synchronized (session) {
            return buffer.poll(session.now(), session.closeReason() != null);
        }
    }

    @Override
    public final int player() {
        return session.player();
    }

    /** Checks the input as the server would, so that a mistake throws at its call instead of closing the connection. */
    @Override
    public final void send(FrameBuffer input) {
        synchronized (session) {
            check.permitted(input);
            sendChecked(input);
        }
    }

    /** It is called under the session's monitor. */
    void sendChecked(FrameBuffer input) {
        session.send(RecordKind.INPUT, input);
    }

    @Override
    public final @Nullable String disconnected() {
        CloseReason closeReason = session.closeReason();
        return closeReason == null ? null : closeReason.reason();
    }

    @Override
    public void disconnect(String reason) {
        session.leave(reason);
    }
}
