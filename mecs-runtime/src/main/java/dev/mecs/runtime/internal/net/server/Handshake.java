package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import dev.mecs.runtime.net.Authenticator;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.RefusedException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Handles one new connection on the server: it reads the {@link Hello}, authenticates the client, opens the room and
 * compares the games' manifests. The connection then goes to the room or is refused, exactly once.
 */
final class Handshake implements Connection.Reader {
    private static final String ROOM_CLOSED = "The room has closed.";

    private enum Stage {
        AWAITING_HELLO,
        CHECKING,
        /** The connection belongs to a room, or is closed. */
        DONE
    }

    private final ServerContext context;
    private final ConnectionAcceptor acceptor;
    private final RoomRegistry registry;
    private final Authenticator authenticator;
    private final TransportChannel channel;
    private final Connection connection;
    // The timer holds this and not the handshake, so that a connection is not kept in memory until the timeout.
    private final AtomicReference<@Nullable Handshake> unfinished = new AtomicReference<>();
    private Stage stage = Stage.AWAITING_HELLO;

    Handshake(
            ServerContext context,
            ConnectionAcceptor acceptor,
            RoomRegistry registry,
            Authenticator authenticator,
            TransportChannel channel) {
        this.context = context;
        this.acceptor = acceptor;
        this.registry = registry;
        this.authenticator = authenticator;
        this.channel = channel;
        connection = new Connection(channel, context.transport(), context.stats().traffic);
    }

    void start() {
        unfinished.set(this);
        context.transport().schedule(expiry(unfinished, context.limits().timeout), context.limits().timeout);
        channel.receiveBuffer().onArrival(this::poll);
    }

    private static Runnable expiry(AtomicReference<@Nullable Handshake> unfinished, long timeout) {
        return () -> {
            Handshake late = unfinished.get();
            if (late != null) {
                late.expire(CloseReason.lost("The handshake took more than " + ProtocolText.seconds(timeout) + "."));
            }
        };
    }

    /**
     * On a slow or lossy path a client opens spare connections, and says nothing on those that it does not need. The
     * end of one is no refusal, so the host does not hear of it.
     */
    private void expire(CloseReason why) {
        if (hasHello()) abort(why);
        else takeConnection().ifPresent(spare -> spare.close(why));
    }

    private synchronized boolean hasHello() {
        return stage != Stage.AWAITING_HELLO;
    }

    private synchronized void poll() {
        if (stage != Stage.AWAITING_HELLO) {
            return;
        }
        connection.poll(this);
        CloseReason closed = connection.closeReason();
        if (closed != null && closed.kind() == CloseReason.Kind.FAULT) {
            abort(closed);
        } else if (closed != null) {
            finish();
        }
    }

    @Override
    public int maxRecord() {
        return Hello.MAX_SIZE;
    }

    @Override
    public boolean record(RecordKind kind, ByteReader payload) {
        ByteReader.require(kind == RecordKind.HELLO, "A record is out of place.");
        Hello hello = Hello.read(payload);
        payload.requireEnd();
        stage = Stage.CHECKING;
        acceptor.check(() -> attempt(() -> check(hello)));
        return false;
    }

    private interface Step {
        void run() throws IOException;
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (RefusedException refusal) {
            reject(String.valueOf(refusal.getMessage()));
        } catch (IOException | RuntimeException | Error e) {
            context.warn("A client could not be let in.", e);
            abort(CloseReason.of("The server failed to let this client in. Its log says why."));
        }
    }

    private void check(Hello hello) throws IOException {
        boolean lockstep = context.recordings() != null;
        if (hello.lockstep() != lockstep) {
            throw new RefusedException(
                    lockstep
                            ? "The server runs in lockstep, but the client was built without lockstep()."
                            : "The server sends deltas, but the client expects lockstep.");
        }
        String account = hello.returning()
                ? ""
                : Preconditions.checkNotNull(
                        authenticator.authenticate(
                                new Login(hello.room(), hello.credentials(), hello.watching(), channel.remote())),
                        "The account");
        Optional<String> full = acceptor.admit(channel);
        if (full.isPresent()) {
            // A seat is being held for a returning client, so it should try again.
            abort(hello.returning() ? CloseReason.lost(full.get()) : CloseReason.of(full.get()));
        } else {
            enter(hello, account, true);
        }
    }

    /** A room may close just as the client comes. It is opened again once only, since it may close each time. */
    private void enter(Hello hello, String account, boolean mayRetry) throws IOException {
        if (!isWanted()) {
            return;
        }
        // A returning client has not been authenticated, so it may find a room but not make one.
        if (hello.returning() && !registry.awaitsClients(hello.room())) {
            throw new RefusedException(ROOM_CLOSED);
        }
        LiveRoom room = open(hello.room());
        Optional<String> difference = room.version().difference(hello);
        if (difference.isPresent()) {
            if (hello.isAfterReload()) room.extendHold(hello);
            throw new RefusedException(difference.get());
        }
        CloseReason stall = room.stall();
        if (stall != null && !room.lifecycle().wasEnded()) {
            abort(stall);
            return;
        }
        room.admit(this::takeConnection, hello, account, reason -> refuse(CloseReason.of(reason)), () -> {
            if (mayRetry) {
                acceptor.check(() -> attempt(() -> enter(hello, account, false)));
            } else {
                reject(ROOM_CLOSED);
            }
        });
    }

    /** The cause of a failure is for the host alone, since it may name files or secrets. */
    private LiveRoom open(String room) throws RefusedException {
        try {
            return registry.open(room);
        } catch (RefusedException refusal) {
            throw refusal;
        } catch (IOException | RuntimeException | Error e) {
            context.warn("Room " + room + " could not be opened for a client.", e);
            throw new RefusedException("The server could not open room " + room + ". Its log says why.");
        }
    }

    /** A client that has gone must not open a room, or take its account's seat from a later one. */
    private synchronized boolean isWanted() {
        if (stage == Stage.CHECKING && channel.receiveBuffer().ended().isDone()) {
            finish();
        }
        return stage != Stage.DONE;
    }

    /** Takes the connection out of the handshake. It is empty if the client has gone, or if that was done before. */
    private synchronized Optional<Connection> takeConnection() {
        if (!isWanted()) {
            return Optional.empty();
        }
        finish();
        return Optional.of(connection);
    }

    private synchronized void finish() {
        stage = Stage.DONE;
        unfinished.set(null);
        channel.receiveBuffer().onArrival(() -> {});
    }

    private void reject(String reason) {
        abort(registry.isStopped() ? CloseReason.lost(reason) : CloseReason.of(reason));
    }

    private void abort(CloseReason why) {
        takeConnection().ifPresent(unused -> refuse(why));
    }

    private void refuse(CloseReason why) {
        connection.close(why);
        context.stats().refusedClients.increment();
        context.notifyListeners(listener -> listener.refused(channel.remote(), ProtocolText.sanitize(why.reason())));
    }
}
