package dev.mecs.runtime.internal.input;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import java.util.function.LongSupplier;

/**
 * The server's end of a player's input. It holds each input until the tick that it is for, and keeps their order. One
 * that comes late goes into the next tick, and none is dropped.
 */
public final class HeldInput {
    private static final int MAX_BYTES = 1 << 20;

    /** How long input with no number is held. It comes early only by the jitter of its path. */
    private static final int MAX_TICKS_EARLY = 8;

    private final LongSupplier finishedTick;
    private final PlayerSlot slot;
    private final PendingInput pending = new PendingInput();
    private final FrameRef header = new FrameRef();
    private int longestHold;
    // The first number that has been released ahead of the next tick, or 0.
    private long releasedEarly;
    private long lastNumber;
    private long lastArrival;
    private long lateCount;

    /** Has the slot release what is due before each tick. */
    public HeldInput(LongSupplier finishedTick, PlayerSlot slot) {
        this.finishedTick = finishedTick;
        this.slot = slot;
        slot.runBeforeEachTick(this::releaseDue);
    }

    private long nextTick() {
        return finishedTick.getAsLong() + 1;
    }

    /** Takes a probe, or a numbered input with its checked frame. */
    public void add(InputRecord record, FrameBuffer frame) {
        lastNumber = record.number();
        lastArrival = nextTick();
        longestHold = InputRecord.MAX_TICKS_AHEAD;
        long target = Math.min(record.target(), lastArrival + longestHold);
        if (record.isProbe()) {
            pending.holdNoLongerThan(target);
        } else {
            if (target != InputRecord.SOONEST && target < lastArrival) lateCount++;
            hold(lastNumber, target, frame);
        }
    }

    /**
     * Takes a checked frame with no number. A peer with rollback may have seen a tick that has not run here yet. Its
     * input then waits for that tick, so that {@code @AsSeen} can give what it saw.
     */
    public void add(FrameBuffer frame) {
        long seen = header.at(frame, 0).kind() == FrameKind.MESSAGE_SEEN ? header.operand() : 0;
        if (seen >= nextTick() && seen < nextTick() + MAX_TICKS_EARLY) {
            longestHold = MAX_TICKS_EARLY;
            hold(lastNumber + 1, seen + 1, frame);
        } else {
            releaseAll();
            slot.submit(frame);
        }
    }

    private void hold(long number, long target, FrameBuffer frame) {
        ByteReader.require(pending.bytes() + frame.size() <= MAX_BYTES, "Too much input is waiting.");
        pending.add(number, target, frame);
    }

    /** Every input up to this number is in the state. */
    public long applied() {
        if (releasedEarly != 0) return releasedEarly - 1;
        PendingInput.Entry waiting = pending.first();
        return waiting == null ? lastNumber : waiting.number - 1;
    }

    /** The number of the last record. */
    public long lastNumber() {
        return lastNumber;
    }

    /** The first tick that the last record could have gone into. */
    public long lastArrival() {
        return lastArrival;
    }

    public long lateCount() {
        return lateCount;
    }

    /** Input is further ahead than any is held only if a restore has taken the game back. */
    private void releaseDue() {
        releasedEarly = 0;
        PendingInput.Entry first = pending.first();
        if (first != null) releaseUpTo(first.target() > nextTick() + longestHold ? Long.MAX_VALUE : nextTick());
    }

    /** Submits all that is held, since the ticks that it is for may never come. */
    public void releaseAll() {
        PendingInput.Entry first = pending.first();
        if (first != null && releasedEarly == 0) releasedEarly = first.number;
        releaseUpTo(Long.MAX_VALUE);
    }

    private void releaseUpTo(long tick) {
        for (PendingInput.Entry next = pending.first(); next != null && next.target() <= tick; next = pending.first()) {
            slot.submit(next.frame);
            pending.removeFirst();
        }
    }

    /** Submits all that is held, and starts again for a client that numbers its input from 1. */
    public void restart() {
        releaseAll();
        releasedEarly = 0;
        lastNumber = 0;
        lateCount = 0;
    }
}
