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

/** Takes one new connection from its hello to its room, or to a refusal. */
final class Handshake implements Connection.Reader {
    private static final String ROOM_CLOSED = "The room has closed.";

    private enum Stage {
        GREETING,
        CHECKING,
        /** The line is a room's, or closed. */
        OVER
    }

    private final ServerContext context;
    private final ConnectionAcceptor acceptor;
    private final RoomRegistry roomRegistry;
    private final Authenticator authenticator;
    private final TransportChannel transportChannel;
    private final Connection line;
    // The timer holds this and not the handshake, so that a connection is not kept in memory until the timeout.
    private final AtomicReference<@Nullable Handshake> unfinished = new AtomicReference<>();
    private Stage stage = Stage.GREETING;

    Handshake(
            ServerContext context,
            ConnectionAcceptor acceptor,
            RoomRegistry roomRegistry,
            Authenticator authenticator,
            TransportChannel transportChannel) {
        this.context = context;
        this.acceptor = acceptor;
        this.roomRegistry = roomRegistry;
        this.authenticator = authenticator;
        this.transportChannel = transportChannel;
        line = new Connection(transportChannel, context.port(), context.stats().traffic);
    }

    void start() {
        unfinished.set(this);
        context.port().schedule(expiry(unfinished, context.limits().timeout), context.limits().timeout);
        transportChannel.receiveBuffer().onArrival(this::poll);
    }

    private static Runnable expiry(AtomicReference<@Nullable Handshake> unfinished, long timeout) {
        return () -> {
            Handshake late = unfinished.get();
            if (late != null) {
                late.giveUp(CloseReason.lost("The handshake took more than " + ProtocolText.seconds(timeout) + "."));
            }
        };
    }

    private synchronized void poll() {
        if (stage != Stage.GREETING) {
            return;
        }
        line.poll(this);
        CloseReason over = line.ending();
        if (over != null && over.kind() == CloseReason.Kind.FAULT) {
            giveUp(over);
        } else if (over != null) {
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
            turnAway(String.valueOf(refusal.getMessage()));
        } catch (IOException | RuntimeException | Error e) {
            context.warn("A client could not be let in.", e);
            giveUp(CloseReason.of("The server failed to let this client in. Its listeners have been given the cause."));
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
                : Preconditions.given(
                        authenticator.authenticate(new Login(
                                hello.room(), hello.credentials(), hello.watching(), transportChannel.remote())),
                        "The account");
        Optional<String> full = acceptor.admit(transportChannel);
        if (full.isPresent()) {
            // A seat is being held for a returning client, so it should try again.
            giveUp(hello.returning() ? CloseReason.lost(full.get()) : CloseReason.of(full.get()));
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
        if (hello.returning() && !roomRegistry.awaitsClients(hello.room())) {
            throw new RefusedException(ROOM_CLOSED);
        }
        LiveRoom room = roomRegistry.open(hello.room());
        Optional<String> difference = room.terms().difference(hello.terms());
        if (difference.isPresent()) {
            throw new RefusedException(difference.get());
        }
        CloseReason stall = room.stall();
        if (stall != null && !room.life().wasEnded()) {
            giveUp(stall);
            return;
        }
        room.admit(this::takeLine, hello, account, reason -> refuse(CloseReason.of(reason)), () -> {
            if (mayRetry) {
                acceptor.check(() -> attempt(() -> enter(hello, account, false)));
            } else {
                turnAway(ROOM_CLOSED);
            }
        });
    }

    /** A client that has gone must not open a room, or take its account's seat from a later one. */
    private synchronized boolean isWanted() {
        if (stage == Stage.CHECKING && transportChannel.receiveBuffer().ended().isDone()) {
            finish();
        }
        return stage != Stage.OVER;
    }

    /** The line, unless the handshake has been given up. */
    private synchronized Optional<Connection> takeLine() {
        if (!isWanted()) {
            return Optional.empty();
        }
        finish();
        return Optional.of(line);
    }

    private synchronized void finish() {
        stage = Stage.OVER;
        unfinished.set(null);
        transportChannel.receiveBuffer().onArrival(() -> {});
    }

    private void turnAway(String reason) {
        giveUp(roomRegistry.isStopped() ? CloseReason.lost(reason) : CloseReason.of(reason));
    }

    private void giveUp(CloseReason why) {
        takeLine().ifPresent(unused -> refuse(why));
    }

    private void refuse(CloseReason why) {
        line.close(why);
        context.stats().refusedClients.increment();
        context.tell(listener -> listener.refused(transportChannel.remote(), ProtocolText.tame(why.reason())));
    }
}
