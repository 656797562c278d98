package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.replication.MessageReader;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Takes a seat's unconfirmed records through a reload. Those that only the client's old code could read are skipped and
 * counted, and the rest go to its new session. The client may have got some of either, and says which when it is back.
 */
final class ReloadBacklog {
    // The messages or lockstep ticks that were skipped, by their record's position in the channel.
    private final NavigableMap<Long, Integer> counts = new TreeMap<>();

    /** Takes all that is unconfirmed out of the channel. */
    void skip(ReliableChannel reliable) {
        for (ReliableChannel.Unconfirmed record : reliable.recordsAfter(0)) {
            if (record.kind() == RecordKind.TICK) counts.put(record.position(), 1);
            if (record.kind() == RecordKind.SENT) counts.put(record.position(), messagesIn(record.reader()));
        }
        reliable.skipBacklog();
    }

    private static int messagesIn(ByteReader sent) {
        sent.varint();
        FrameBuffer entries = sent.frames();
        MessageReader messages = new MessageReader().over(entries, 0, entries.size());
        int count = 0;
        while (messages.next()) count++;
        return count;
    }

    /** How many a client has missed that has taken that many bytes. */
    long missedAfter(long taken) {
        return counts.tailMap(taken).values().stream().mapToLong(count -> count).sum();
    }

    /** Starts the channel again, with the records that a client lacks which has taken that many bytes. */
    void carryOver(ReliableChannel reliable, long taken) {
        clear();
        List<ReliableChannel.Unconfirmed> owed = reliable.recordsAfter(taken);
        reliable.restart();
        for (ReliableChannel.Unconfirmed record : owed) {
            if (record.kind() != RecordKind.RELOADED) reliable.add(record.kind(), record.payload());
        }
    }

    void clear() {
        counts.clear();
    }
}
