package dev.mecs.runtime.internal.rollback;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The player's input that no confirmed tick has held yet, in order, each with the tick in which it is expected. Input
 * that the server did not have by then is expected in its next tick. Any thread may add to it.
 */
final class UnconfirmedInput {
    private static final long UNPLACED = Long.MAX_VALUE;

    private static final class Input {
        final byte[] frame;
        final long sent;
        long tick = UNPLACED;

        Input(byte[] frame, long sent) {
            this.frame = frame;
            this.sent = sent;
        }
    }

    private final List<Input> inputs = new ArrayList<>();
    private final FrameRef frame = new FrameRef();

    synchronized void add(FrameBuffer input, long now) {
        inputs.add(new Input(input.toArray(), now));
    }

    /** Forgets what a confirmed tick held. The server keeps a player's order, so anything older will never come. */
    synchronized void confirm(FrameBuffer confirmed) {
        int taken = 0;
        for (int at = 0; at < confirmed.size(); at = frame.end()) {
            int end = frame.at(confirmed, at).end();
            for (int i = taken; i < inputs.size(); i++) {
                byte[] own = inputs.get(i).frame;
                if (Arrays.equals(own, 0, own.length, confirmed.array(), at, end)) {
                    taken = i + 1;
                    break;
                }
            }
        }
        inputs.subList(0, taken).clear();
    }

    /** Stops expecting the input of the ticks up to that one. */
    synchronized void dropThrough(long tick) {
        inputs.removeIf(input -> input.tick <= tick);
    }

    synchronized void clear() {
        inputs.clear();
    }

    /** Gives new input its tick. It returns the first of those ticks, or {@link Long#MAX_VALUE} if nothing is new. */
    synchronized long place(ArrivalClock clock, long now, long confirmed) {
        long first = UNPLACED;
        long earliest = confirmed + 1;
        for (Input input : inputs) {
            if (input.tick == UNPLACED) {
                input.tick = clock.isRunning(now) ? Math.max(earliest, clock.tickAt(input.sent) + 1) : earliest;
                first = Math.min(first, input.tick);
            }
            earliest = Math.max(earliest, input.tick);
        }
        return first;
    }

    /** The last tick with input that has waited a tick to be shown, or 0. */
    synchronized long overdueTick(ArrivalClock clock, long now, long confirmed) {
        long last = 0;
        for (Input input : inputs) {
            if (input.tick != UNPLACED && clock.isTickApart(input.sent, now)) {
                last = Math.max(input.tick, confirmed + 1);
            }
        }
        return last;
    }

    /** Puts the input of one tick after the confirmed one into the buffer. */
    synchronized FrameBuffer of(long tick, long confirmed, FrameBuffer into) {
        into.clear();
        for (Input input : inputs) {
            if (Math.max(input.tick, confirmed + 1) == tick) into.append(input.frame, 0, input.frame.length);
        }
        return into;
    }
}
