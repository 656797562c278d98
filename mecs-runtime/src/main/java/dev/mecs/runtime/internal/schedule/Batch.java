package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.command.ObserverTracker;
import dev.mecs.runtime.internal.query.MatchingTables;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.spi.Events;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The calls that an interpreter or an observer is about to get, in one run of its generated loop. Their frames have one
 * header, so they are evenly spaced, and are read where they are queued. Handlers run one at a time, so a schedule has
 * one batch.
 */
final class Batch implements Events {
    private static final int MAX_SIZE = 256;
    private static final int ONE_ENTITY = -1;

    private record Player(int player) implements Sender {
        static final Sender[] ALL = new Sender[FrameWriter.MAX_PLAYERS + 1];

        static {
            for (int player = 0; player < ALL.length; player++) {
                ALL[player] = new Player(player);
            }
        }
    }

    private static final byte[] NO_FRAMES = {};

    /** By call, where the entity that it is about is stored. */
    int[] locations = new int[1];

    byte[] frames = NO_FRAMES;
    int player;
    int size;

    private int firstRecord;
    private int stride;
    private long firstEntity;
    // Where a record names its recipient, or ONE_ENTITY if all calls are about the first.
    private int recipientOffset;
    // How many recipients to find at once. Those after one that does not match are found again for the next batch, so
    // this shrinks while that happens often. It is in no snapshot, so no result may depend on where a batch ends.
    private int lookAhead = MAX_SIZE;

    /** Makes it one call. The frame has the message or the last value, if there is one. */
    void begin(long entity, int location, @Nullable FrameRef frame) {
        firstEntity = entity;
        locations[0] = location;
        recipientOffset = ONE_ENTITY;
        size = 1;
        player = frame == null ? 0 : frame.player();
        if (frame != null) {
            // Storing a reference costs a GC barrier.
            if (frames != frame.buffer().array()) frames = frame.buffer().array();
            firstRecord = frame.recordStart();
            stride = frame.end() - frame.position();
        }
    }

    /** Adds the like messages after the first, which have no recipient. */
    void addLike(FrameRef first) {
        size = first.runLength(MAX_SIZE);
    }

    /**
     * Adds the like messages after the first, up to one whose recipient is dead or does not match.
     *
     * @param offset where a record names its recipient
     * @param matching the entities that the interpreter can be called for, or null if it needs no component
     */
    void addLike(FrameRef first, int offset, EntityIndex index, @Nullable MatchingTables matching) {
        if (first.runLength(2) < 2) return;
        if (locations.length < MAX_SIZE) locations = Arrays.copyOf(locations, MAX_SIZE);
        recipientOffset = offset;
        int alive = locate(first, offset, index);
        int call = matching == null ? alive : 1;
        while (matching != null && call < alive && matching.matches(locations[call])) call++;
        size = call;
        lookAhead = Math.min(MAX_SIZE, 2 * (call < alive ? call : lookAhead));
    }

    /**
     * Finds recipients for as long as they are alive, and gives how many there are. In so short a loop the processor
     * waits for many cache misses at once, which it would not if the interpreter's loop found each.
     */
    private int locate(FrameRef first, int offset, EntityIndex index) {
        int limit = Math.min(lookAhead, (first.buffer().size() - first.position()) / stride);
        long header = LittleEndian.getLong(frames, first.position());
        int toRecipient = firstRecord - first.position() + offset;
        int call = 1;
        for (int at = first.end(); call < limit && LittleEndian.getLong(frames, at) == header; call++, at += stride) {
            int location = index.locate(LittleEndian.getLong(frames, at + toRecipient));
            if (location < 0) break;
            locations[call] = location;
        }
        return call;
    }

    @Override
    public long entity(int row) {
        return recipientOffset == ONE_ENTITY
                ? firstEntity
                : LittleEndian.getLong(frames, record(row) + recipientOffset);
    }

    @Override
    public int record(int row) {
        return firstRecord + row * stride;
    }

    @Override
    public Sender sender() {
        return Player.ALL[player];
    }

    @Override
    public RemovalCause removalCause() {
        return ObserverTracker.causeOf(player);
    }
}
