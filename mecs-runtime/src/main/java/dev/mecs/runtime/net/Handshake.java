package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.engine.Options;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Hello;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.RecordKind;
import dev.mecs.runtime.internal.net.Texts;
import dev.mecs.runtime.internal.net.Wire;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes one new connection from its hello to its room, or to a refusal. */
final class Handshake implements Line.Reader {
    private static final String ROOM_CLOSED = "The room has closed.";

    private enum Stage {
        GREETING,
        CHECKING,
        /** The line is a room's, or closed. */
        OVER
    }

    private final House house;
    private final Door door;
    private final Lobby lobby;
    private final Authenticator authenticator;
    private final Wire wire;
    private final Line line;
    // The timer holds this and not the handshake, so that a connection is not kept in memory until the timeout.
    private final AtomicReference<@Nullable Handshake> unfinished = new AtomicReference<>();
    private Stage stage = Stage.GREETING;

    Handshake(House house, Door door, Lobby lobby, Authenticator authenticator, Wire wire) {
        this.house = house;
        this.door = door;
        this.lobby = lobby;
        this.authenticator = authenticator;
        this.wire = wire;
        line = new Line(wire, house.port(), house.stats().traffic);
    }

    void start() {
        unfinished.set(this);
        house.port().schedule(expiry(unfinished, house.limits().timeout), house.limits().timeout);
        wire.mailbox().onArrival(this::poll);
    }

    private static Runnable expiry(AtomicReference<@Nullable Handshake> unfinished, long timeout) {
        return () -> {
            Handshake late = unfinished.get();
            if (late != null) late.giveUp(Ending.lost("The handshake took more than " + Texts.seconds(timeout) + "."));
        };
    }

    private synchronized void poll() {
        if (stage != Stage.GREETING) {
            return;
        }
        line.poll(this);
        Ending over = line.ending();
        if (over != null && over.kind() == Ending.Kind.FAULT) {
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
        door.check(() -> attempt(() -> check(hello)));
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
            house.warn("A client could not be let in.", e);
            giveUp(Ending.of("The server failed to let this client in. Its listeners have been given the cause."));
        }
    }

    private void check(Hello hello) throws IOException {
        boolean lockstep = house.recordings() != null;
        if (hello.lockstep() != lockstep) {
            throw new RefusedException(
                    lockstep
                            ? "The server runs in lockstep, but the client was built without lockstep()."
                            : "The server sends deltas, but the client expects lockstep.");
        }
        String account = hello.returning()
                ? ""
                : Options.given(authenticator.authenticate(new Login(hello, wire.remote())), "The account");
        Optional<String> full = door.admit(wire);
        if (full.isPresent()) {
            // A seat is being held for a returning client, so it should try again.
            giveUp(hello.returning() ? Ending.lost(full.get()) : Ending.of(full.get()));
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
        if (hello.returning() && !lobby.awaitsClients(hello.room())) {
            throw new RefusedException(ROOM_CLOSED);
        }
        LiveRoom room = lobby.open(hello.room());
        Optional<String> difference = room.terms().difference(hello.terms());
        if (difference.isPresent()) {
            throw new RefusedException(difference.get());
        }
        Ending stall = room.stall();
        if (stall != null && !room.life().wasEnded()) {
            giveUp(stall);
            return;
        }
        room.admit(this::takeLine, hello, account, reason -> refuse(Ending.of(reason)), () -> {
            if (mayRetry) {
                door.check(() -> attempt(() -> enter(hello, account, false)));
            } else {
                turnAway(ROOM_CLOSED);
            }
        });
    }

    /** A client that has gone must not open a room, or take its account's seat from a later one. */
    private synchronized boolean isWanted() {
        if (stage == Stage.CHECKING && wire.mailbox().ended().isDone()) {
            finish();
        }
        return stage != Stage.OVER;
    }

    /** The line, unless the handshake has been given up. */
    private synchronized Optional<Line> takeLine() {
        if (!isWanted()) {
            return Optional.empty();
        }
        finish();
        return Optional.of(line);
    }

    private synchronized void finish() {
        stage = Stage.OVER;
        unfinished.set(null);
        wire.mailbox().onArrival(() -> {});
    }

    private void turnAway(String reason) {
        giveUp(lobby.isStopped() ? Ending.lost(reason) : Ending.of(reason));
    }

    private void giveUp(Ending why) {
        takeLine().ifPresent(unused -> refuse(why));
    }

    private void refuse(Ending why) {
        line.close(why);
        house.stats().refusedClients.increment();
        house.tell(listener -> listener.refused(wire.remote(), Texts.tame(why.reason())));
    }
}
