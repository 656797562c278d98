package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.memory.LongList;

/**
 * The updates that wait for a view. An update is a delta with the messages of the ticks that it covers. Messages after
 * the last update arrived later than their delta.
 */
public final class UpdateQueue {
    /** The limit on messages does not count their recipients. Past this total size, recipients are left out. */
    public static final int MAX_RECIPIENT_BYTES = 32 << 20;

    private final ByteWriter deltas = new ByteWriter();
    private final FrameBuffer messages = new FrameBuffer();
    // For each delta, where it ends in the high half, and where its messages end in the low.
    private final LongList ends = new LongList();
    private long dropped;

    public ByteWriter deltas() {
        return deltas;
    }

    /** Entries for a {@link MessageReader}. */
    public FrameBuffer messages() {
        return messages;
    }

    /** Makes one update of the delta and the messages that have been appended since the last call. */
    public void endUpdate() {
        ends.add((long) deltas.size() << 32 | messages.size());
    }

    public int count() {
        return ends.size();
    }

    public int deltaStart(int update) {
        return update == 0 ? 0 : deltaEnd(update - 1);
    }

    public int deltaEnd(int update) {
        return (int) (ends.get(update) >>> 32);
    }

    public int messagesEnd(int update) {
        return Math.min((int) ends.get(update), messages.size());
    }

    /** Keeps the messages, which then belong to the next delta. */
    void clearDeltas() {
        deltas.clear();
        ends.clear();
    }

    public void clear() {
        clearDeltas();
        messages.clear();
    }

    /** Drops the messages, and counts that many as lost. The deltas stay. */
    void dropMessages(int count) {
        messages.clear();
        dropped += count;
    }

    /** Counts messages that were lost before they got here. */
    public void countDropped(long count) {
        dropped += count;
    }

    /** How many messages have ever been dropped. */
    public long dropped() {
        return dropped;
    }

    /** Appends another's whole updates, and empties it. */
    void takeFrom(UpdateQueue other) {
        long base = (long) deltas.size() << 32 | messages.size();
        for (int update = 0; update < other.count(); update++) {
            ends.add(base + ((long) other.deltaEnd(update) << 32 | other.messagesEnd(update)));
        }
        other.deltas.truncate(other.deltaStart(other.count()));
        other.messages.truncate(other.count() == 0 ? 0 : other.messagesEnd(other.count() - 1));
        deltas.takeFrom(other.deltas);
        messages.takeFrom(other.messages);
        dropped += other.dropped;
        other.ends.clear();
        other.dropped = 0;
    }
}
