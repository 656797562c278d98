package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.input.InputRecord;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.migration.SchemaMigration;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.net.protocol.Welcome;
import dev.mecs.runtime.internal.replication.UpdateSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a view from a server, by deltas or in lockstep. The {@link Session} passes it what arrives, under the session's
 * monitor, and it rejects bad data by throwing {@link IllegalArgumentException}.
 */
abstract sealed class RemoteSource implements UpdateSource permits DeltaSource, LockstepSource {
    private static final System.Logger LOG = System.getLogger("dev.mecs");

    final Session session;
    final JitterBuffer buffer;
    private final TypeRegistry registry;
    private final MessageCheck check;

    RemoteSource(Session session, TypeRegistry registry) {
        this.session = session;
        this.registry = registry;
        buffer = new JitterBuffer(session.ticksPerSecond(), session.options().maxHold());
        check = new MessageCheck(registry);
    }

    /** Called when a new connection has been welcomed. */
    void connected() {}

    /** See {@link Hello#counters}. */
    Map<Long, Long> counters() {
        return Map.of();
    }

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

    /** Sends the input that the server did not get from the source before a reload, and reports all that is lost. */
    final void takeOver(RemoteSource earlier) {
        Welcome.Takeover takeover = session.takeover();
        long lost = earlier.session.refusedInput();
        for (ReliableChannel.Unconfirmed record :
                earlier.session.recordsAfter(takeover == null ? 0 : takeover.received())) {
            ByteReader in = record.reader();
            boolean isInput = record.kind() == RecordKind.INPUT
                    || (record.kind() == RecordKind.NUMBERED_INPUT && InputRecord.skipToFrame(in));
            if (isInput && (takeover == null || !resend(in, earlier.registry))) lost++;
        }
        if (takeover == null) {
            warn("Its seat had been given up, so it has joined anew, and has not heard the messages since."
                    + " Inputs that may be lost: "
                    + lost + ".");
            return;
        }
        if (lost > 0) warn("Inputs that did not fit the new types, or found no room to wait, are lost: " + lost + ".");
        if (takeover.skipped() > 0) skipped(takeover.skipped());
    }

    /** Returns false if the input does not fit the new types. */
    private boolean resend(ByteReader in, TypeRegistry from) {
        FrameBuffer input = new FrameBuffer();
        int length = in.remaining();
        input.append(in.array(), in.take(length), length);
        try {
            if (!from.schemaCodec().sameTypesAs(registry.schemaCodec())) {
                SchemaMigration types =
                        new SchemaMigration(from.schemaCodec(), registry, MigrationPlan.of(Migration.none()));
                input = types.convert(input, PendingFrames.Queue.INPUT);
                types.check();
            }
            synchronized (session) {
                check.input(input, player());
                session.send(RecordKind.INPUT, input);
            }
            return true;
        } catch (IllegalArgumentException misfit) {
            return false;
        }
    }

    /** Reports how many messages, or in lockstep ticks, were on their way to code that a reload has replaced. */
    abstract void skipped(long count);

    static void warn(String loss) {
        LOG.log(System.Logger.Level.WARNING, "A client has been reloaded. " + loss);
    }

    @Override
    public final void setPaused(boolean paused) {
        session.setPaused(paused);
    }

    /** The next arrival that is due, or null. Once the session has ended, and during a reload, all are due. */
    final @Nullable Arrival nextDue() {
        synchronized (session) {
            return buffer.poll(session.now(), session.isDraining());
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
