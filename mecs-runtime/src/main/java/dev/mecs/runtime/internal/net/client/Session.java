package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.GameManifest;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.net.protocol.Welcome;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client connected to its seat in a room: it does the handshake, sends receipts, and reconnects.
 *
 * <p>Arrivals are handled on the transport's thread, so a view that pauses does not time out. This object's monitor
 * guards everything here and in the {@link RemoteSource}.
 */
final class Session {
    private static final long RECEIPT_NANOS = 50_000_000;
    private static final long HEARTBEAT_NANOS = 100_000_000;
    private static final long FIRST_RETRY_NANOS = 200_000_000;
    private static final long LAST_RETRY_NANOS = 2_000_000_000;
    private static final long GOODBYE_NANOS = 500_000_000;
    private static final int MAX_UNCONFIRMED_INPUT = 1 << 20;
    private static final int TICKET_BYTES = 16;

    private static final SecureRandom RANDOM = new SecureRandom();

    private final ClientTransport transport;
    private final JoinOptions options;
    private final GameManifest manifest;
    private final boolean lockstep;
    private final String ticket;
    private final long receivedEarlier;
    private final ReliableChannel reliable = new ReliableChannel();
    private final Dialer dialer;
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final Connection.Reader reader = new Reader();
    private @Nullable RemoteSource source;
    private @Nullable Connection connection;
    private volatile @Nullable CloseReason closeReason;
    private volatile int player = -1;
    private boolean welcomed;
    private boolean polling;
    private boolean paused;
    private Welcome.@Nullable Takeover takeover;
    private long refusedInput;
    private boolean copyScheduled;
    private long attempt;
    // The highest attempt of any session that has tried to replace this one. A reload that fails leaves this one in
    // place, and the next reload must number its attempts above those.
    private final AtomicLong laterAttempts = new AtomicLong();
    // Where this session notes its own attempts: the laterAttempts of the one that it is to replace, if any.
    private final @Nullable AtomicLong ownAttempts;
    private long connectStarted;
    private long lastConnected;
    private long retryDelay;

    /**
     * Takes ownership of the transport, and closes it when the session ends.
     *
     * @param earlier the session whose seat this one takes, for a client that is being reloaded
     */
    Session(
            ClientTransport transport,
            JoinOptions options,
            GameManifest manifest,
            boolean lockstep,
            @Nullable Session earlier) {
        ticket = earlier == null ? newTicket() : earlier.ticket;
        ownAttempts = earlier == null ? null : earlier.laterAttempts;
        attempt = earlier == null
                ? 0
                : Math.max(earlier.attempts() + Hello.ATTEMPTS_PER_SESSION, earlier.laterAttempts.get());
        lastConnected = transport.now();
        retryDelay = FIRST_RETRY_NANOS;
        receivedEarlier = earlier == null ? 0 : earlier.received();
        this.transport = transport;
        dialer = new Dialer(transport);
        this.options = options;
        this.manifest = manifest;
        this.lockstep = lockstep;
    }

    private static String newTicket() {
        byte[] secret = new byte[TICKET_BYTES];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    private synchronized long attempts() {
        return attempt;
    }

    private synchronized long received() {
        return reliable.received();
    }

    /** While it is paused, nothing is read, so a later session can go on exactly where this one has got to. */
    synchronized void setPaused(boolean value) {
        paused = value;
        poll();
    }

    /** Whether nothing more is read, for now or for good, so that all which waits for the view is due. */
    synchronized boolean isDraining() {
        return paused || closeReason != null;
    }

    /** Null unless this session has got the seat of an earlier one. */
    synchronized Welcome.@Nullable Takeover takeover() {
        return takeover;
    }

    /** The records that the server lacks if it has taken that many bytes. */
    synchronized List<ReliableChannel.Unconfirmed> recordsAfter(long taken) {
        return reliable.recordsAfter(taken);
    }

    /** How many records found no room while this session waited for a reload. */
    synchronized long refusedInput() {
        return refusedInput;
    }

    GameManifest manifest() {
        return manifest;
    }

    JoinOptions options() {
        return options;
    }

    int ticksPerSecond() {
        return manifest.ticksPerSecond();
    }

    long now() {
        return transport.now();
    }

    /** Connects, and waits for the state. It returns false if the session has ended instead. */
    boolean start(RemoteSource receiver) {
        synchronized (this) {
            source = receiver;
            connect();
            transport.schedule(this::heartbeat, HEARTBEAT_NANOS);
        }
        // A large state may take any time. The timeouts end the wait if it stops coming.
        if (!transport.await(started, Long.MAX_VALUE)) {
            end(CloseReason.lost("The thread was interrupted."));
        }
        return started.getNow(false);
    }

    private synchronized void connect() {
        if (closeReason == null) {
            greet(dialer.open());
        }
    }

    private void greet(Connection fresh) {
        connection = fresh;
        connectStarted = transport.now();
        Hello hello = new Hello(
                options.room(),
                options.watching(),
                lockstep,
                options.credentials(),
                ticket,
                ++attempt,
                player >= 0,
                player >= 0 ? reliable.received() : receivedEarlier,
                manifest,
                Objects.requireNonNull(source).counters());
        if (ownAttempts != null) ownAttempts.set(attempt);
        connection.send(RecordKind.HELLO, hello.encode());
        fresh.channel().receiveBuffer().onArrival(this::poll);
        poll();
    }

    private synchronized void heartbeat() {
        if (closeReason != null) {
            return;
        }
        if (!paused) checkConnection();
        transport.schedule(this::heartbeat, HEARTBEAT_NANOS);
    }

    private void checkConnection() {
        if (connection != null && welcomed) {
            connection.checkTimeout(options.timeout());
        } else if (connection != null && transport.now() - connectStarted > options.timeout()) {
            connection.abandon(
                    CloseReason.lost("The server did not answer in " + ProtocolText.seconds(options.timeout()) + "."));
        }
        poll();
        replaceIfSilent();
    }

    private void replaceIfSilent() {
        Connection old = connection;
        if (old == null || player < 0 || options.reconnectFor() == 0) {
            return;
        }
        // The server learns of a new address only from a packet, and no receipts are sent before the welcome.
        if (!welcomed) old.ping();
        Connection fresh = dialer.replacementFor(old, welcomed);
        if (fresh != null) {
            noteDisconnected();
            old.abandon(CloseReason.lost("The client has connected again."));
            greet(fresh);
        }
    }

    private void flush(Connection current) {
        current.flush();
        if (current.nextCopyIn() > 0 && !copyScheduled) {
            copyScheduled = true;
            transport.schedule(this::sendCopies, current.nextCopyIn());
        }
    }

    private synchronized void sendCopies() {
        copyScheduled = false;
        poll();
    }

    private synchronized void poll() {
        Connection current = connection;
        if (current == null || source == null || polling || paused) {
            return;
        }
        polling = true;
        try {
            current.poll(reader);
            if (welcomed
                    && current.closeReason() == null
                    && (source.isReceiptAwaited() || current.isReceiptDue(RECEIPT_NANOS))) {
                source.writeReceipt(current.beginReceipt());
                current.writeDatagram();
            }
            flush(current);
        } catch (OutOfMemoryError | IllegalStateException failure) {
            if (!Heap.isFull(failure)) throw failure;
            end(CloseReason.fault(
                    String.valueOf(Heap.refusal(DeltaSource.CONTENTS, failure).getMessage())));
            return;
        } finally {
            polling = false;
        }
        if (source.hasState()) {
            started.complete(true);
        }
        CloseReason closed = current.closeReason();
        if (closed != null) {
            connectionLost(closed);
        }
    }

    private void noteDisconnected() {
        if (welcomed) {
            lastConnected = transport.now();
            retryDelay = FIRST_RETRY_NANOS;
        }
        welcomed = false;
        connection = null;
    }

    private void connectionLost(CloseReason why) {
        if (welcomed) lastConnected = transport.now();
        // A server that has answered a reloaded client may have given it the seat, though the welcome has not come.
        boolean mayHaveSeat = player >= 0 || (ownAttempts != null && dialer.bytesReceived() > 0);
        if (!why.mayReturn() || !mayHaveSeat || transport.now() - lastConnected >= options.reconnectFor()) {
            end(why);
            return;
        }
        noteDisconnected();
        transport.schedule(this::connect, retryDelay);
        retryDelay = Math.min(2 * retryDelay, LAST_RETRY_NANOS);
    }

    /** Gives the seat up. Only the first call counts. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither step can fail.
    synchronized void end(CloseReason why) {
        if (closeReason != null) {
            return;
        }
        closeReason = why;
        started.complete(false);
        dialer.dropProbe();
        if (connection == null) {
            release();
        } else {
            connection.close(why.mayReturn() ? CloseReason.of(why.reason()) : why);
            connection.channel().receiveBuffer().ended().thenRun(this::release);
        }
        welcomed = false;
        connection = null;
    }

    private void release() {
        transport.close();
        released.complete(true);
    }

    /** Ends it, and waits a moment for the goodbye to arrive, since the process may be about to exit. */
    void leave(String reason) {
        end(CloseReason.of(reason));
        transport.await(released, GOODBYE_NANOS);
    }

    /** Sends a record exactly once, now, after reconnecting, or through the session that a reload makes. */
    synchronized void send(RecordKind kind, ByteWriter payload) {
        CloseReason why = closeReason;
        if (why != null) {
            if (why.isReload() && reliable.backlog() <= MAX_UNCONFIRMED_INPUT / 2) reliable.add(kind, payload);
            else refusedInput++;
            return;
        }
        reliable.add(kind, payload);
        if (reliable.backlog() > MAX_UNCONFIRMED_INPUT) {
            end(CloseReason.fault("More than " + (MAX_UNCONFIRMED_INPUT >> 20)
                    + " MiB of input were waiting for the server. Send less."));
        } else if (connection != null) {
            flush(connection);
        }
    }

    int player() {
        return player;
    }

    /** Why the session has ended, or null while it lasts. */
    @Nullable
    CloseReason closeReason() {
        return closeReason;
    }

    synchronized boolean isConnected() {
        return welcomed;
    }

    /** In nanoseconds, or 0 without a connection. */
    synchronized long roundTrip() {
        return connection == null ? 0 : connection.statistics().roundTrip();
    }

    synchronized double loss() {
        return connection == null ? 0 : connection.statistics().loss();
    }

    synchronized long bytesSent() {
        return dialer.bytesSent();
    }

    synchronized long bytesReceived() {
        return dialer.bytesReceived();
    }

    private final class Reader implements Connection.Reader {
        @Override
        public int maxRecord() {
            return Fragments.MAX_STATE_BYTES;
        }

        @Override
        public boolean record(RecordKind kind, ByteReader payload) {
            if (welcomed) {
                Objects.requireNonNull(source).record(kind, payload, transport.now());
                return true;
            }
            ByteReader.require(kind == RecordKind.WELCOME, "A record is out of place.");
            Welcome welcome = Welcome.read(payload);
            ByteReader.require(player < 0 || player == welcome.player(), "The server gave this client another player.");
            if (player < 0) takeover = welcome.takeover();
            player = welcome.player();
            welcomed = true;
            reliable.resume(welcome.received());
            Objects.requireNonNull(connection).establish(reliable);
            Objects.requireNonNull(source).connected();
            return true;
        }

        @Override
        public void fragment(ByteReader fragment, long arrived) {
            Objects.requireNonNull(source).fragment(fragment, arrived);
        }
    }
}
