package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.LongMap;

/**
 * The ids of a player's spawns that its client may not have yet, by handle. Each goes into every delta until one of
 * those is confirmed. An entity stays here after its death, since a message may still bring the view a copy of it.
 */
final class UntoldIds {
    /**
     * A whole state repeats up to twice as many ids. A reloaded client may have confirmed deltas and never applied
     * them.
     */
    private static final int RECENT = 128;

    private final LongMap untold = new LongMap();
    // The first delta that had each.
    private final LongMap firstTold = new LongMap();
    private final LongMap recent = new LongMap();
    private final LongMap older = new LongMap();
    private final LongMap told = new LongMap();
    private final LongMap kept = new LongMap();

    void add(long entity, long id) {
        if (untold.size() < Lineage.MAX_ENTITIES) untold.put(entity, id);
        if (recent.size() == RECENT) older.takeFrom(recent);
        recent.put(entity, id);
    }

    /** Adds the recent ids again, and those of all members. */
    void addAll(LongMap members) {
        untold.putAll(older);
        untold.putAll(recent);
        for (int place = 0; place < members.size(); place++) {
            if (Lineage.isSpawned(members.value(place))) untold.put(members.key(place), members.value(place));
        }
        firstTold.clear();
    }

    void clear() {
        untold.clear();
        firstTold.clear();
        recent.clear();
        older.clear();
    }

    /**
     * The ids for the delta with that number. They are valid until the next call.
     *
     * @param chained whether its client will have had all earlier deltas
     */
    LongMap tell(long number, boolean chained) {
        told.clear();
        for (int place = 0; place < untold.size(); place++) {
            long entity = untold.key(place);
            if (!chained || !firstTold.contains(entity)) told.put(entity, untold.value(place));
            if (!firstTold.contains(entity)) firstTold.put(entity, number);
        }
        return told;
    }

    /** Forgets those that the delta with that number had. */
    void confirm(long number) {
        for (int place = 0; place < untold.size(); place++) {
            long first = firstTold.get(untold.key(place));
            if (first == 0 || first > number) kept.put(untold.key(place), untold.value(place));
        }
        untold.takeFrom(kept);
        for (int place = 0; place < firstTold.size(); place++) {
            if (firstTold.value(place) > number) kept.put(firstTold.key(place), firstTold.value(place));
        }
        firstTold.takeFrom(kept);
    }

    void save(ByteWriter out) {
        older.writeTo(out);
        recent.writeTo(out);
    }

    void load(ByteReader in) {
        older.readFrom(in);
        recent.readFrom(in);
    }
}
