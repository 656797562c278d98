package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.Origins;

/**
 * Lists the entities that one player predicts, and gives ids to what their methods spawn and send. The server and the
 * client each keep one, and get the same ids as long as the prediction is right.
 *
 * <p>An id is a hash of the method, of its source's id, and of how many it has issued for that source before. It leaves
 * the tick out, so a spawn is still matched when its input came late. Such an id is negative. Any other entity's id is
 * its handle, which is positive.
 */
final class Lineage {
    /** The most entities that one player predicts. Any more have only their confirmed values. */
    static final int MAX_ENTITIES = 1024;

    private static final int SPAWNS = -1;

    /**
     * Hears of a predicted message. {@code counter} had the value {@code ordinal} before it, and {@code source} is an
     * id or 0.
     */
    interface MessageListener {
        void sent(FrameRef message, long id, long source, long counter, long ordinal);
    }

    /** From the handle of each predicted entity to its id. */
    final LongMap members = new LongMap();

    /** From a hash of a method, a source and a kind of result, to how many there have been. */
    final LongMap counters = new LongMap();

    private final PredictionPlan plan;
    private final int player;
    // From a counter to the handle of its source, and from the id of each spawned member to its handle.
    private final LongMap sources = new LongMap();
    private final LongMap spawned = new LongMap();
    private final LongMap kept = new LongMap();
    private final FrameRef frame = new FrameRef();

    Lineage(PredictionPlan plan, int player) {
        this.plan = plan;
        this.player = player;
    }

    static boolean isSpawned(long id) {
        return id < 0;
    }

    /** Whether this player's client makes that call too. */
    boolean predicts(long source, int sender) {
        return sender != 0 ? sender == player : source == 0 || members.contains(source);
    }

    /** Takes in a tick's spawns and messages. */
    void follow(Origins origins, FrameBuffer sent, MessageListener listener) {
        Origins.Log spawns = origins.spawns();
        for (int entry = 0; entry < spawns.size(); entry++) {
            if (predicts(spawns.source(entry), spawns.sender(entry))) {
                addSpawn(spawns.subject(entry), counterOf(spawns, entry, SPAWNS));
            }
        }
        Origins.Log sends = origins.sends();
        for (int entry = 0; entry < sends.size(); entry++) {
            // An origin stands alone if the game's code caught the refusal of its message.
            long position = sends.subject(entry);
            if (position == sent.size() || (entry + 1 < sends.size() && sends.subject(entry + 1) == position)) continue;
            frame.at(sent, (int) position);
            if (plan.predicted.get(frame.type())
                    && frame.isFor(player)
                    && predicts(sends.source(entry), sends.sender(entry))) {
                long counter = counterOf(sends, entry, frame.type());
                long ordinal = counters.get(counter);
                listener.sent(frame, nextId(counter), members.get(sourceOf(sends, entry)), counter, ordinal);
            }
        }
    }

    private void addSpawn(long entity, long counter) {
        long id = nextId(counter);
        // A source that has left the set and come back counts from 0 again, and what it spawned before may still live.
        while (spawned.contains(id)) id = nextId(counter);
        if (members.size() < MAX_ENTITIES) {
            members.put(entity, id);
            spawned.put(id, entity);
        }
    }

    /** The source of an input is its sender, whatever entity it is addressed to. */
    private static long sourceOf(Origins.Log log, int entry) {
        return log.sender(entry) != 0 ? 0 : log.source(entry);
    }

    private long counterOf(Origins.Log log, int entry, int kind) {
        long source = sourceOf(log, entry);
        long counter = Hashing.combine(Hashing.combine(Hashing.mix(members.get(source)), log.method(entry)), kind);
        sources.put(counter, source);
        return counter;
    }

    private long nextId(long counter) {
        long ordinal = counters.get(counter);
        counters.put(counter, ordinal + 1);
        return Hashing.combine(counter, ordinal) | Long.MIN_VALUE;
    }

    /** Replaces the members, and forgets the counters of those that have gone. */
    void keepOnly(LongMap next) {
        setMembers(next);
        for (int place = 0; place < counters.size(); place++) {
            long source = sources.get(counters.key(place));
            if (source == 0 || members.contains(source)) kept.put(counters.key(place), counters.value(place));
        }
        counters.takeFrom(kept);
        for (int place = 0; place < counters.size(); place++) {
            kept.put(counters.key(place), sources.get(counters.key(place)));
        }
        sources.takeFrom(kept);
    }

    /** Starts from the server's members and counters. */
    void reset(LongMap confirmedMembers, LongMap confirmedCounters) {
        setMembers(confirmedMembers);
        sources.clear();
        counters.clear();
        counters.putAll(confirmedCounters);
    }

    private void setMembers(LongMap next) {
        members.clear();
        members.putAll(next);
        spawned.clear();
        for (int place = 0; place < next.size(); place++) {
            if (isSpawned(next.value(place))) spawned.put(next.value(place), next.key(place));
        }
    }
}
