package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.Origins;
import dev.mecs.runtime.internal.command.QueuedOrigins;
import java.util.HashMap;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Lists the entities that one player predicts, and gives ids to what their methods spawn and send. The server and the
 * client each keep one, and get the same ids as long as the prediction is right.
 *
 * <p>An id is a <i>counter</i>, which is a hash of the method and of its source's id, and in its lowest bits how many
 * that has issued before. It leaves the tick out, so a spawn is still matched when its input came late. Such an id is
 * negative. Any other entity's id is its handle, which is positive.
 *
 * <p>The server's counters never start again while a client has its seat, so what that has shown keeps its id through a
 * restore, a reload and a restart.
 */
final class Lineage {
    /** The most entities that one player predicts. Any more have only their confirmed values. */
    static final int MAX_ENTITIES = 1024;

    /** The most counters that a client can have added to the server's. */
    private static final int MAX_RAISED = 4 * MAX_ENTITIES;

    private static final long SPAWNS = -1;
    private static final long ORDINAL = 0xFFFF;

    /** Hears of a predicted message. {@code source} is an id or 0. */
    interface MessageListener {
        void sent(FrameRef message, long id, long source);
    }

    /** From the handle of each predicted entity to its id. */
    final LongMap members = new LongMap();

    /** From each counter to how many ids it has issued. */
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

    /** The counter that issues an id. */
    static long counterOf(long id) {
        return id & ~ORDINAL;
    }

    /** Whether these counters have got past an id. Its bits of the count wrap around. */
    static boolean isIssued(long id, LongMap counters) {
        return counters.contains(counterOf(id)) && (short) (counters.get(counterOf(id)) - id) > 0;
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
                long counter = counterOf(
                        sends,
                        entry,
                        Hashing.of(plan.registry.factory(frame.type()).id()));
                listener.sent(frame, nextId(counter), members.get(sourceOf(sends, entry)));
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

    /** It hashes the ids of methods and types, since a reload may change their numbers. */
    private long counterOf(Origins.Log log, int entry, long kind) {
        long source = sourceOf(log, entry);
        long method = plan.methodKeys[log.method(entry)];
        long counter = counterOf(
                Hashing.combine(Hashing.combine(Hashing.mix(members.get(source)), method), kind) | Long.MIN_VALUE);
        sources.put(counter, source);
        return counter;
    }

    private long nextId(long counter) {
        long ordinal = counters.get(counter);
        counters.put(counter, ordinal + 1);
        return counter | (ordinal & ORDINAL);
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

    /** Raises a counter to what a client was last told, which is more if the server has gone back to a save. */
    void raise(long counter, long count) {
        if (count > counters.get(counter) && counters.size() < MAX_RAISED) counters.put(counter, count);
    }

    /** Writes the ids, the counters, and the origins of the spawns that this player predicts in a queue. */
    void save(ByteWriter out, FrameBuffer queue) {
        List.of(members, counters, sources).forEach(map -> map.writeTo(out));
        QueuedOrigins origins = QueuedOrigins.of(queue);
        out.varint(origins.spawns());
        origins.byPlace().forEach((place, call) -> {
            if (!predicts(call.source(), call.sender())) return;
            out.varint(place);
            out.fixed(Long.BYTES, call.source());
            out.fixed(Long.BYTES, plan.methodKeys[call.method()]);
            out.flag(call.sender() != 0);
        });
    }

    /** Takes what {@link #save} wrote. {@link #keepOnly} must follow. */
    void load(ByteReader in, FrameBuffer queue) {
        List.of(members, counters, sources).forEach(map -> map.readFrom(in));
        QueuedOrigins origins = new QueuedOrigins(in.upTo(Integer.MAX_VALUE), new HashMap<>());
        List<Long> methods = LongStream.of(plan.methodKeys).boxed().toList();
        while (in.remaining() > 0) {
            int place = in.upTo(origins.spawns());
            QueuedOrigins.Call call = new QueuedOrigins.Call(
                    in.fixed(Long.BYTES), methods.indexOf(in.fixed(Long.BYTES)), in.flag() ? player : 0);
            if (call.method() >= 0) origins.byPlace().put(place, call);
        }
        origins.putBack(queue);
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
