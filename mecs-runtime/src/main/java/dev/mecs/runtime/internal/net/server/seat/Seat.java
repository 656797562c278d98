package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.net.protocol.Welcome;
import dev.mecs.runtime.internal.prediction.PredictionFeed;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A player's or a watcher's place in a room, which outlasts a connection for a while.
 *
 * <p>A new client is welcomed only once the room's save has its seat, so it can return to that seat after any crash. A
 * seat whose number the last player has only just left <i>waits</i> until the game has dealt with that: it sees what a
 * watcher does, and its input is left unread.
 *
 * <p>A reload <i>suspends</i> the seat of a client that cannot follow it. The client is told why, and the seat is held
 * as for a lost connection. A reloaded client takes it with a new session: the same ticket, but not as one returning.
 */
final class Seat implements Connection.Reader {
    private static final long RECEIPT_NANOS = 100_000_000;
    private static final int DATAGRAMS_PER_SECOND = 2000;
    private static final int MAX_RECORD = ProtocolText.MAX_REASON_BYTES + 8;

    /** Half of a client's default timeout. Past it, a slow disk must not keep the client out. */
    private static final long MAX_SAVE_WAIT_NANOS = 5_000_000_000L;

    /** A client that has not been welcomed yet. */
    private record PendingWelcome(long received, Welcome.@Nullable Takeover takeover, Future<?> saved, long time) {}

    final int player;
    final String account;

    /** The hash of the client's ticket, so that a save holds no secret. */
    String ticket;

    private final Limits limits;
    private final TokenBucket inputs;
    private final TokenBucket datagrams;
    private final FrameBuffer frame = new FrameBuffer();
    private final ReloadBacklog backlog = new ReloadBacklog();
    private MessageCheck check;
    private Map<String, String> fingerprints = Map.of();
    // Why the client cannot go on after a reload, until it has been reloaded too.
    private @Nullable CloseReason suspension;
    private boolean predictsOldCode;
    private boolean clientWasReloaded;
    private PlayerSlot slot;
    private Downlink downlink;
    private ReliableChannel reliable;
    private volatile @Nullable Connection connection;
    // Null until the client sends numbered input.
    private @Nullable PredictionFeed feed;
    private @Nullable PendingWelcome pendingWelcome;
    private @Nullable CloseReason closeReason;
    private long attempt;
    private long awaySince;
    private long now;

    /** For a waiting seat, the slot is a watcher's. */
    Seat(SavedSeat from, PlayerSlot slot, Downlink downlink, MessageCheck check, Limits limits, long now) {
        this.slot = slot;
        this.downlink = downlink;
        this.check = check;
        this.limits = limits;
        player = from.player();
        account = from.account();
        ticket = from.ticket();
        reliable = from.reliable();
        inputs = new TokenBucket(limits.inputsPerSecond, "inputs", now);
        datagrams = new TokenBucket(DATAGRAMS_PER_SECOND, "datagrams", now);
        awaySince = now;
        downlink.resync(reliable);
    }

    /** What a client is told when a limit or the heap keeps the server from serving it. */
    static String reasonFor(Throwable refusal) {
        Throwable clear =
                refusal instanceof OutOfMemoryError full ? Heap.noSpaceFor("what this client sees", full) : refusal;
        return "The server cannot send this client the room. " + clear.getMessage();
    }

    PlayerSlot slot() {
        return slot;
    }

    boolean isWaiting() {
        return slot.player() != player;
    }

    /** Why the seat is to be given up, or null. */
    @Nullable
    CloseReason closeReason() {
        return closeReason;
    }

    boolean isConnected() {
        return connection != null;
    }

    /** The figures of the present connection, or null while there is none. */
    @Nullable
    LinkStatistics link() {
        Connection current = connection;
        return current == null ? null : current.statistics();
    }

    /** Turns a waiting seat into a player's. The new downlink continues the old one's delta numbers. */
    void promote(PlayerSlot own, LongFunction<Downlink> newDownlink, long time) {
        downlink.collect(reliable);
        Downlink next = newDownlink.apply(downlink.lastDelta());
        next.resync(reliable);
        slot.release("The watcher has become a player.");
        slot = own;
        downlink = next;
        inputs.refill(time, time - awaySince);
    }

    /** Gives the seat to a new client of the same account. */
    void handOver(String newTicket) {
        sayGoodbye(CloseReason.of("The same account has joined from somewhere else."));
        stopFeed(true);
        connection = null;
        ticket = newTicket;
        reliable = new ReliableChannel();
        attempt = 0;
        suspension = null;
        predictsOldCode = false;
        clientWasReloaded = false;
        backlog.clear();
        attempt(() -> downlink.resync(reliable));
    }

    void releaseHeldInput() {
        if (feed != null) feed.releaseInput();
    }

    void leaveOldWorld() {
        stopFeed(false);
        attempt(() -> downlink.collect(reliable));
    }

    void reloaded(MessageCheck newCheck, Function<Map<String, String>, Optional<String>> misfit, long time) {
        check = newCheck;
        Optional<String> reason = misfit.apply(fingerprints);
        if (reason.isPresent()) {
            suspension = CloseReason.of(reason.get());
            Connection current = connection;
            if (current != null) {
                current.close(suspension);
                awaySince = time;
            }
            connection = null;
            pendingWelcome = null;
            skipBacklog();
        } else if (suspension == null && !predictsOldCode) {
            stopPrediction();
        }
    }

    private void stopPrediction() {
        stopFeed(true);
        predictsOldCode = true;
        reliable.add(RecordKind.RELOADED, new ByteWriter());
    }

    private void skipBacklog() {
        attempt(() -> {
            backlog.skip(reliable);
            downlink.restart(reliable);
        });
    }

    /** Starts the channel again for a reloaded client, with the records that its earlier session did not take. */
    private Welcome.Takeover takeOver(Hello hello) {
        stopFeed(true);
        predictsOldCode = false;
        clientWasReloaded = true;
        // A new peer must start from a snapshot. A suspended seat's channel starts with one already.
        if (hello.lockstep() && suspension == null) skipBacklog();
        Welcome.Takeover takeover = new Welcome.Takeover(reliable.received(), backlog.missedAfter(hello.received()));
        attempt(() -> backlog.carryOver(reliable, hello.received()));
        return takeover;
    }

    /** Takes a connection, and welcomes it once {@code saved} is done. A known client has had this seat before. */
    void connect(Connection fresh, Hello hello, boolean known, Future<?> saved, long time) {
        if (closeReason != null || hello.attempt() <= attempt) {
            fresh.close(closeReason != null ? closeReason : CloseReason.lost("The client has connected again."));
            return;
        }
        if (suspension != null && hello.returning()) {
            fresh.close(suspension);
            return;
        }
        Welcome.Takeover takeover = known && !hello.returning() ? takeOver(hello) : null;
        if (closeReason != null) {
            fresh.close(closeReason);
            return;
        }
        suspension = null;
        fingerprints = hello.manifest().fingerprints();
        attempt = hello.attempt();
        Connection old = connection;
        if (old != null) {
            old.abandon(CloseReason.lost("The client has connected again."));
        }
        connection = fresh;
        pendingWelcome = new PendingWelcome(hello.returning() ? hello.received() : 0, takeover, saved, time);
        welcomeIfSaved(fresh, pendingWelcome, time);
    }

    private boolean welcomeIfSaved(Connection fresh, PendingWelcome waiting, long time) {
        if (!waiting.saved.isDone() && time - waiting.time < MAX_SAVE_WAIT_NANOS) {
            return false;
        }
        pendingWelcome = null;
        inputs.refill(time, limits.timeout + limits.seatHold);
        attempt(() -> {
            if (!reliable.resume(waiting.received)) {
                downlink.resync(reliable);
            }
            fresh.send(RecordKind.WELCOME, new Welcome(player, reliable.received(), waiting.takeover).encode());
            fresh.establish(reliable);
            fresh.pingWhileBusy();
            downlink.connected();
        });
        return true;
    }

    /**
     * Runs a step that may take a snapshot, as a lockstep resync does. If the heap is full, or the client has confirmed
     * a part of a record, only this seat ends.
     */
    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (IllegalStateException | IllegalArgumentException | OutOfMemoryError refusal) {
            end(CloseReason.fault(reasonFor(refusal)));
        }
    }

    /** Reads what the client has sent, and ends the seat if it has been away too long. */
    void receive(long time) {
        now = time;
        Connection current = connection;
        if (current == null) {
            if (time - awaySince > limits.seatHold) {
                end(CloseReason.of("The connection was lost, and not made again in "
                        + ProtocolText.seconds(limits.seatHold) + "."));
            }
            return;
        }
        if (pendingWelcome != null && !welcomeIfSaved(current, pendingWelcome, time)) {
            return;
        }
        current.poll(this);
        current.checkTimeout(limits.timeout);
        CloseReason closed = current.closeReason();
        if (closed != null) {
            connection = null;
            awaySince = time;
            if (!closed.mayReturn()) end(closed);
        }
    }

    @Override
    public int maxRecord() {
        return MAX_RECORD;
    }

    @Override
    public boolean isReady() {
        return !isWaiting();
    }

    @Override
    public boolean record(RecordKind kind, ByteReader payload) {
        if (kind == RecordKind.NUMBERED_INPUT) {
            takeNumberedInput(payload);
            return true;
        }
        inputs.use(now);
        if (kind != RecordKind.INPUT) {
            end(downlink.record(kind, payload));
            return false;
        }
        submit(payload);
        return true;
    }

    private void submit(ByteReader payload) {
        int length = payload.remaining();
        frame.clear();
        frame.append(payload.array(), payload.take(length), length);
        check.input(frame, player);
        slot.submit(frame);
        String overflow = slot.releaseReason();
        if (overflow != null) {
            throw new IllegalArgumentException(overflow);
        }
    }

    /** A probe has no frame, and so counts only against the wider limit on datagrams. */
    private void takeNumberedInput(ByteReader payload) {
        datagrams.use(now);
        if (predictsOldCode) {
            // It was sent before the client heard of the reload, and is applied like any other input.
            if (PredictionFeed.skipToFrame(payload)) {
                inputs.use(now);
                submit(payload);
            }
            return;
        }
        if (feed == null) feed = downlink.predict(slot);
        boolean agrees = feed.receive(payload, input -> {
            inputs.use(now);
            check.input(input, player);
        });
        if (agrees) return;
        // A client may be reloaded just before or after its server, which must not cost it its seat.
        ByteReader.require(
                clientWasReloaded,
                "The client predicts other methods or types than the server's game marks."
                        + " Use the same version of the game.");
        stopPrediction();
    }

    /** Input that is held for a later tick goes into the last save of a room that is stopping. */
    void notePace(boolean paused, boolean stopping) {
        if (feed != null) {
            feed.setPaused(paused);
            if (stopping) feed.releaseInput();
        }
    }

    private void stopFeed(boolean keepInput) {
        if (feed != null) {
            if (keepInput) feed.releaseInput();
            feed.close();
            feed = null;
        }
    }

    @Override
    public void datagramArrived() {
        datagrams.use(now);
    }

    @Override
    public void receipt(ByteReader rest) {
        downlink.receipt(rest, Objects.requireNonNull(connection).statistics(), now);
        rest.requireEnd();
    }

    /** Sends what is due. If a limit or the heap refuses that, the seat ends, and this returns the cause. */
    @Nullable
    Throwable send(boolean updateDue, long time) {
        try {
            downlink.collect(reliable);
            Connection current = connection;
            if (reliable.backlog() > limits.backlogBytes + downlink.backlogAllowance()) {
                end(CloseReason.fault("More than " + limits.backlogBytes
                        + " bytes were waiting for this client. It reads too slowly, or the game sends too much."));
            } else if (current != null && pendingWelcome == null) {
                current.pacer().beginTurn(limits.bytesPerSecond, time);
                // Records go first, since a delta may have to wait for them.
                current.writeRecords();
                downlink.send(current, updateDue, time);
                if (current.isReceiptDue(RECEIPT_NANOS)) {
                    current.beginReceipt();
                    current.writeDatagram();
                }
                current.flush();
            }
            return null;
        } catch (IllegalStateException | OutOfMemoryError tooLarge) {
            end(CloseReason.fault(reasonFor(tooLarge)));
            return tooLarge;
        }
    }

    /** Says goodbye to the client. Only the first call counts. */
    void end(CloseReason why) {
        if (closeReason == null) {
            closeReason = why;
            stopFeed(why.kind() != CloseReason.Kind.FAULT);
            sayGoodbye(why);
        }
    }

    private void sayGoodbye(CloseReason why) {
        Connection current = connection;
        if (current == null) {
            return;
        }
        try {
            if (why.kind() == CloseReason.Kind.FINAL && pendingWelcome == null) downlink.addLastState(reliable);
            if (why.mayReturn() && pendingWelcome == null) downlink.sendHeldBack(current);
        } catch (IllegalStateException | OutOfMemoryError tooLarge) {
            // Like any last state that is too large, it is left out, and the client still gets the reason.
        }
        current.close(why);
    }

    /** Ends the connection, if there is one, from another thread than the room's. */
    void interrupt(CloseReason why) {
        Connection current = connection;
        if (current != null) current.interrupt(why);
    }

    SavedSeat save() {
        downlink.collect(reliable);
        return new SavedSeat(player, account, ticket, downlink.lastDelta(), reliable, isWaiting());
    }
}
