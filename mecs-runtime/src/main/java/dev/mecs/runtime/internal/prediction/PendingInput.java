package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A player's numbered inputs that the server has not applied yet, in order. Both ends keep them by the same rule: no
 * input waits beyond the target of a later one, so a clock that has gone back holds nothing up.
 */
final class PendingInput {
    /** One input. */
    static final class Entry {
        final FrameBuffer frame;
        long number;
        long target;

        private Entry(FrameBuffer frame) {
            this.frame = frame;
        }
    }

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private int bytes;

    void add(long number, long target, FrameBuffer frame) {
        holdNoLongerThan(target);
        Entry entry = new Entry(frame.copy());
        entry.number = number;
        entry.target = target;
        entries.add(entry);
        bytes += frame.size();
    }

    void holdNoLongerThan(long target) {
        for (Iterator<Entry> back = entries.descendingIterator(); back.hasNext(); ) {
            Entry entry = back.next();
            if (entry.target <= target) return;
            entry.target = target;
        }
    }

    @Nullable
    Entry first() {
        return entries.peekFirst();
    }

    void removeFirst() {
        bytes -= entries.remove().frame.size();
    }

    Iterable<Entry> all() {
        return entries;
    }

    int bytes() {
        return bytes;
    }
}
