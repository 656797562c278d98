package dev.mecs.runtime.internal.input;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A player's numbered inputs that the server has not applied yet, in order. Both ends keep them by the same rule: no
 * input waits beyond the target of a later one, so a clock that has gone back holds nothing up.
 */
public final class PendingInput {
    /** One input. */
    public static final class Entry {
        public final FrameBuffer frame;
        public final long number;
        private long target;

        private Entry(long number, long target, FrameBuffer frame) {
            this.number = number;
            this.target = target;
            this.frame = frame;
        }

        /** The tick that it is for. */
        public long target() {
            return target;
        }
    }

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private int bytes;

    public void add(long number, long target, FrameBuffer frame) {
        holdNoLongerThan(target);
        entries.add(new Entry(number, target, frame.copy()));
        bytes += frame.size();
    }

    public void holdNoLongerThan(long target) {
        for (Iterator<Entry> back = entries.descendingIterator(); back.hasNext(); ) {
            Entry entry = back.next();
            if (entry.target <= target) return;
            entry.target = target;
        }
    }

    public @Nullable Entry first() {
        return entries.peekFirst();
    }

    public void removeFirst() {
        bytes -= entries.remove().frame.size();
    }

    public Iterable<Entry> all() {
        return entries;
    }

    int bytes() {
        return bytes;
    }
}
