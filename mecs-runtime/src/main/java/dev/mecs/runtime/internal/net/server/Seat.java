package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Exchange;
import dev.mecs.runtime.internal.net.Hello;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.MessageCheck;
import dev.mecs.runtime.internal.net.RecordKind;
import dev.mecs.runtime.internal.net.Texts;
import dev.mecs.runtime.internal.net.Welcome;
import dev.mecs.runtime.internal.view.Claim;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A player's or a watcher's place in a room, which outlasts a connection for a while. */
final class Seat implements Line.Reader {
    private static final long RECEIPT_NANOS = 100_000_000;
    private static final int DATAGRAMS_PER_SECOND = 2000;
    private static final int MAX_RECORD = Texts.MAX_REASON_BYTES + 8;

    final Claim claim;
    final String account;
    final Downlink downlink;

    /** The hash of the client's ticket, so that a save holds no secret. */
    String ticket;

    Exchange exchange;

    private final Limits limits;
    private final MessageCheck check;
    private final Allowance inputs;
    private final Allowance datagrams;
    private final FrameBuffer frame = new FrameBuffer();
    private @Nullable Line line;
    private @Nullable Ending ending;

    private long attempt;
    private long awaySince;
    private long now;

    Seat(SavedSeat from, Claim claim, Downlink downlink, MessageCheck check, Limits limits, long now) {
        this.claim = claim;
        this.downlink = downlink;
        this.check = check;
        this.limits = limits;
        account = from.account();
        ticket = from.ticket();
        exchange = from.exchange();
        inputs = new Allowance(limits.inputsPerSecond, "inputs", now);
        datagrams = new Allowance(DATAGRAMS_PER_SECOND, "datagrams", now);
        awaySince = now;
        downlink.startOver(exchange);
    }

    /** Why the seat is to be given up, or null. */
    @Nullable
    Ending ending() {
        return ending;
    }

    boolean isConnected() {
        return line != null;
    }

    /** Gives the seat to a new client of the same account. */
    void handOver(String newTicket) {
        sayGoodbye(Ending.of("The same account has joined from somewhere else."));
        line = null;
        ticket = newTicket;
        exchange = new Exchange();
        attempt = 0;
        downlink.startOver(exchange);
    }

    void connect(Line fresh, Hello hello, long time) {
        if (hello.attempt() <= attempt) {
            fresh.close(Ending.lost("The client has connected again."));
            return;
        }
        attempt = hello.attempt();
        if (line != null) {
            line.abandon(Ending.lost("The client has connected again."));
        }
        line = fresh;
        inputs.saveUp(time, limits.timeout + limits.seatHold);
        if (!exchange.resume(hello.received())) {
            downlink.startOver(exchange);
        }
        fresh.send(RecordKind.WELCOME, new Welcome(claim.player(), exchange.received()).encode());
        fresh.establish(exchange);
        downlink.connected();
    }

    /** Takes in what the client has sent. */
    void receive(long time) {
        now = time;
        if (line == null) {
            if (time - awaySince > limits.seatHold) {
                end(Ending.of(
                        "The connection was lost, and not made again in " + Texts.seconds(limits.seatHold) + "."));
            }
            return;
        }
        line.poll(this);
        line.expectLife(limits.timeout);
        Ending over = line.ending();
        if (over != null) {
            line = null;
            awaySince = time;
            if (!over.mayReturn()) end(over);
        }
    }

    @Override
    public int maxRecord() {
        return MAX_RECORD;
    }

    @Override
    public boolean record(RecordKind kind, ByteReader payload) {
        inputs.use(now);
        if (kind != RecordKind.INPUT) {
            end(downlink.record(kind, payload));
            return false;
        }
        int length = payload.remaining();
        frame.clear();
        frame.append(payload.array(), payload.take(length), length);
        check.input(frame, claim.player());
        claim.submit(frame);
        String overflow = claim.released();
        if (overflow != null) {
            throw new IllegalArgumentException(overflow);
        }
        return true;
    }

    @Override
    public void datagramArrived() {
        datagrams.use(now);
    }

    @Override
    public void receipt(ByteReader rest) {
        downlink.receipt(rest, Objects.requireNonNull(line).gauge());
        rest.requireEnd();
    }

    void send(boolean updateDue, long time) {
        try {
            downlink.collect(exchange);
            if (exchange.backlog() > limits.backlogBytes + downlink.allowance()) {
                end(Ending.fault("More than " + limits.backlogBytes
                        + " bytes were waiting for this client. It reads too slowly, or the game sends too much."));
            } else if (line != null) {
                downlink.send(line, updateDue, time);
                if (line.isReceiptDue(RECEIPT_NANOS)) {
                    line.beginReceipt();
                    line.post();
                }
                line.flush();
            }
        } catch (IllegalStateException tooLarge) {
            end(Ending.fault(String.valueOf(tooLarge.getMessage())));
        }
    }

    /** Says goodbye to the client. Only the first call counts. */
    void end(Ending why) {
        if (ending == null) {
            ending = why;
            sayGoodbye(why);
        }
    }

    private void sayGoodbye(Ending why) {
        if (line == null) {
            return;
        }
        if (why.kind() == Ending.Kind.FINAL) {
            downlink.conclude(exchange);
        }
        line.close(why);
    }

    SavedSeat save() {
        return new SavedSeat(claim.player(), account, ticket, downlink.lastDelta(), exchange);
    }
}
