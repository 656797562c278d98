package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.input.InputRecord;
import dev.mecs.runtime.internal.input.PendingInput;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * A client's end of its numbered input. It gives each input the next tick that has not been predicted, and keeps it
 * until the server's state has taken it in. Any thread may send, and the caller sends the records in the order in which
 * it gets them.
 */
public final class SentInput {
    private final PendingInput pending = new PendingInput();
    private final InputClock clock;
    private final long fingerprint;
    private final LongMap counters = new LongMap();
    private long number;
    private long lastInput;
    private long target = InputRecord.SOONEST;

    SentInput(PredictionPlan plan, LongSupplier nanos) {
        clock = new InputClock(plan.game.ticksPerSecond(), nanos);
        fingerprint = plan.fingerprint;
    }

    /** The record for a frame of input. */
    public synchronized ByteWriter add(FrameBuffer frame) {
        ByteWriter record = next(false);
        record.append(frame);
        pending.add(number, target, frame);
        lastInput = number;
        return record;
    }

    /** A record that keeps the clock set while the player sends nothing. */
    public synchronized ByteWriter probe() {
        ByteWriter record = next(true);
        record.fixed(Long.BYTES, fingerprint);
        pending.holdNoLongerThan(target);
        return record;
    }

    private ByteWriter next(boolean isProbe) {
        clock.sent(++number);
        return new InputRecord(number, target, isProbe).encode();
    }

    /**
     * Takes in a delta's header and state. It returns whether an input has missed its tick, and has not arrived yet.
     */
    synchronized boolean confirm(DeltaHeader header, ConfirmedState state) {
        if (!header.continues() || (state.isPresent && state.paused)) {
            clock.restart(header.speed());
        } else if (header.speed() != clock.speed()) {
            clock.changeSpeed(header.speed());
        } else if (state.isPresent) {
            clock.arrived(state.lastNumber, state.lastArrival);
        }
        if (state.isPresent) {
            counters.clear();
            counters.putAll(state.counters);
        }
        PendingInput.Entry first = pending.first();
        for (; state.isPresent && first != null && first.number <= state.applied; first = pending.first()) {
            pending.removeFirst();
        }
        return first != null && first.target() <= state.tick;
    }

    /** Up to that many of the counters in the server's last state. Those of the oldest sources come first. */
    public synchronized Map<Long, Long> counters(int limit) {
        Map<Long, Long> copy = new LinkedHashMap<>();
        for (int place = 0; place < Math.min(limit, counters.size()); place++) {
            copy.put(counters.key(place), counters.value(place));
        }
        return copy;
    }

    /** The number of the last record that was no probe, or 0. */
    synchronized long lastInput() {
        return lastInput;
    }

    /** Moves the clock on by a frame, and gives {@link InputClock#now}. */
    synchronized double advanceClock(double frameSeconds) {
        clock.advance(frameSeconds);
        return clock.now();
    }

    /**
     * Appends the input for a tick, and has all later input go to later ticks. The first tick of a run also gets what
     * is overdue.
     */
    synchronized void take(long tick, boolean first, FrameBuffer out) {
        closeUpTo(tick);
        for (PendingInput.Entry entry : pending.all()) {
            if (entry.target() == tick || (first && entry.target() < tick)) out.append(entry.frame);
        }
    }

    /** Has all later input go to ticks after that one. */
    synchronized void closeUpTo(long tick) {
        target = Math.max(target, tick + 1);
    }

    /** Has later input applied as soon as it arrives. */
    synchronized void stopTargeting() {
        target = InputRecord.SOONEST;
    }
}
