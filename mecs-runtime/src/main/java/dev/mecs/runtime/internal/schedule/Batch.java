package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.query.MatchingTables;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.spi.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * The calls that an interpreter or an observer is about to get, in one run of its generated loop. Handlers run one at a
 * time, so a schedule has one batch.
 */
final class Batch {
    static final int MAX_SIZE = 128;

    // By call: the entity that it is about, where that is stored, and where the message or last value is in frames.
    long[] entities = new long[1];
    int[] locations = new int[1];
    int[] records = new int[1];

    byte[] frames = {};
    int player;
    int size;

    /** Empties it, with room for {@code most} calls whose records are in these frames. */
    void begin(byte[] newFrames, int sender, int most) {
        if (most > entities.length) {
            entities = new long[MAX_SIZE];
            locations = new int[MAX_SIZE];
            records = new int[MAX_SIZE];
        }
        // Storing a reference costs a GC barrier.
        if (frames != newFrames) {
            frames = newFrames;
        }
        player = sender;
        size = 0;
    }

    /** Takes evenly spaced messages that are about no entity. */
    void fill(int count, int firstRecord, int stride) {
        size = count;
        for (int i = 0; i < count; i++) {
            entities[i] = 0;
            records[i] = firstRecord + i * stride;
        }
    }

    /**
     * Finds the recipients that the messages name at that offset. In so short a loop the processor waits for many cache
     * misses at once.
     */
    void address(int offset, EntityIndex index) {
        byte[] bytes = frames;
        for (int i = 0; i < size; i++) {
            entities[i] = LittleEndian.getLong(bytes, records[i] + offset);
            locations[i] = index.locate(entities[i]);
        }
    }

    /** Leaves out the calls for entities that are dead, or that do not match. */
    void retain(@Nullable MatchingTables matching) {
        int first = 0;
        while (first < size && accepts(matching, locations[first])) first++;
        int count = size;
        size = first;
        for (int i = first; i < count; i++) {
            if (accepts(matching, locations[i])) add(entities[i], locations[i], records[i]);
        }
    }

    static boolean accepts(@Nullable MatchingTables matching, int location) {
        return location >= 0 && (matching == null || matching.matches(location));
    }

    void add(long entity, int location, int record) {
        entities[size] = entity;
        locations[size] = location;
        records[size++] = record;
    }
}
