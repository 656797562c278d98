package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.input.InputRecord;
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

    private final ReloadBacklog backlog = new ReloadBacklog();
    private SeatInput input;
    private Map<String, String> fingerprints = Map.of();
    // Why the client cannot go on after a reload, until it has been reloaded too.
    private @Nullable CloseReason suspension;
    // How the session before the present one ended, if the client has been reloaded.
    private Welcome.@Nullable Takeover lastTakeover;
    private PlayerSlot slot;
    private Downlink downlink;
    private ReliableChannel reliable;
    private volatile @Nullable Connection connection;

    private @Nullable PendingWelcome pendingWelcome;
    private @Nullable CloseReason closeReason;
    private long attempt;
    private long awaySince;
    private long now;

    /** For a waiting seat, the slot is a watcher's. */
    Seat(SavedSeat from, PlayerSlot slot, Downlink downlink, SeatInput input, Limits limits, long now) {
        this.slot = slot;
        this.downlink = downlink;
        this.input = input;
        this.limits = limits;
        player = from.player();
        account = from.account();
        ticket = from.ticket();
        reliable = from.reliable();
        inputs = new TokenBucket(limits.inputsPerSecond, "inputs", now);
        datagrams = new TokenBucket(DATAGRAMS_PER_SECOND, "datagrams", now);
        awaySince = now;
        downlink.resync(reliable);
        input.resumeIds(from.ids());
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
        input = input.movedTo(own, next);
        inputs.refill(time, time - awaySince);
    }

    /** Gives the seat to a new client of the same account. */
    void handOver(String newTicket) {
        sayGoodbye(CloseReason.of("The same account has joined from somewhere else."));
        input.clientReplaced();
        connection = null;
        ticket = newTicket;
        reliable = new ReliableChannel();
        attempt = 0;
        suspension = null;
        lastTakeover = null;
        backlog.clear();
        attempt(() -> downlink.resync(reliable));
    }

    void releaseHeldInput() {
        input.releaseHeld();
    }

    void leaveOldWorld() {
        input.leaveOldWorld();
        attempt(() -> downlink.collect(reliable));
    }

    void reloaded(MessageCheck newCheck, Function<Map<String, String>, Optional<String>> misfit, long time) {
        if (closeReason == null) input.serverReloaded(newCheck);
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
        } else if (suspension == null) {
            input.stopPrediction(reliable, new ByteWriter());
        }
    }

    /** Holds a suspended seat for as long again, since its client is there and only waits for its new code. */
    void extendHold(long time) {
        if (suspension != null) awaySince = time;
    }

    private void skipBacklog() {
        attempt(() -> {
            backlog.skip(reliable);
            downlink.restart(reliable);
        });
    }

    /** Starts the channel again for a reloaded client, with the records that its earlier session did not take. */
    private Welcome.Takeover takeOver(Hello hello) {
        input.clientReloaded();
        // A new peer must start from a snapshot. A suspended seat's channel starts with one already.
        if (hello.lockstep() && suspension == null) skipBacklog();
        // A session that missed its welcome asks again. The channel is its own by then, and it has read none of it.
        Welcome.Takeover missed = hello.isOfSameSession(attempt) ? lastTakeover : null;
        long taken = missed == null ? hello.received() : 0;
        Welcome.Takeover takeover = missed == null
                ? new Welcome.Takeover(reliable.received(), backlog.missedAfter(taken))
                : new Welcome.Takeover(missed.received(), missed.skipped() + backlog.missedAfter(taken));
        attempt(() -> backlog.carryOver(reliable, taken));
        lastTakeover = takeover;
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
        attempt(() -> input.returned(hello));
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
            // A probe has no frame, and so counts only against the wider limit on datagrams.
            InputRecord record = InputRecord.read(payload);
            datagrams.use(now);
            if (!record.isProbe()) inputs.use(now);
            input.takeNumbered(record, payload, reliable);
            return true;
        }
        inputs.use(now);
        if (kind != RecordKind.INPUT) {
            end(downlink.record(kind, payload));
            return false;
        }
        input.takePlain(payload);
        return true;
    }

    /** Input that is held for a later tick goes into the last save of a room that is stopping. */
    void notePace(boolean paused, boolean stopping) {
        input.setPaused(paused);
        if (stopping) input.releaseHeld();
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
            if (why.kind() != CloseReason.Kind.FAULT) input.releaseHeld();
            input.close();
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
        return new SavedSeat(player, account, ticket, downlink.lastDelta(), reliable, isWaiting(), input.saveIds());
    }
}
