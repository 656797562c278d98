package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.replication.PlayerSlot;

/**
 * The server's end of a predicting player's input. It holds each input until the tick that it is for. One that comes
 * late goes into the next tick, and none is dropped.
 */
final class HeldInput {
    private static final int MAX_BYTES = 1 << 20;

    private final World world;
    private final PlayerSlot slot;
    private final PendingInput pending = new PendingInput();

    /** The number of the last record, and the first tick that it could have gone into. */
    long lastNumber;

    long lastArrival;

    long lateCount;

    HeldInput(World world, PlayerSlot slot) {
        this.world = world;
        this.slot = slot;
    }

    /** Takes a probe, or an input with its checked frame. */
    void add(InputRecord record, FrameBuffer frame) {
        lastNumber = record.number();
        lastArrival = world.finishedTick() + 1;
        long target = Math.min(record.target(), lastArrival + InputRecord.MAX_TICKS_AHEAD);
        if (record.isProbe()) {
            pending.holdNoLongerThan(target);
            return;
        }
        ByteReader.require(pending.bytes() + frame.size() <= MAX_BYTES, "Too much input is waiting.");
        if (target != InputRecord.SOONEST && target < lastArrival) lateCount++;
        pending.add(record.number(), target, frame);
    }

    /** Every input up to this number is in the state, or in the queue of a simulation that is stopping. */
    long applied() {
        PendingInput.Entry waiting = pending.first();
        return waiting == null ? lastNumber : waiting.number - 1;
    }

    /** Submits what is due in the tick that is about to run. */
    void releaseDue() {
        releaseUpTo(world.finishedTick() + 1);
    }

    void releaseUpTo(long tick) {
        for (PendingInput.Entry next = pending.first(); next != null && next.target <= tick; next = pending.first()) {
            slot.submit(next.frame);
            pending.removeFirst();
        }
    }
}
