package dev.mecs.runtime.internal.schedule;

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

    /** Empties it for calls whose records are in these frames. If more than one may come, it has room for the most. */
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

    void set(int call, long entity, int location, int record) {
        entities[call] = entity;
        locations[call] = location;
        records[call] = record;
    }
}
