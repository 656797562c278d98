package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.command.Origins;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.spi.Column;
import org.jspecify.annotations.Nullable;

/** What the server's {@link PredictionFeed} added to the last delta, as the client reads it. It trusts none of that. */
final class ConfirmedState {
    /** From handle to id, for each entity that the player predicts. */
    final LongMap members = new LongMap();

    /** From id to handle, for those and for spawns that have ended since the client last confirmed a delta. */
    final LongMap handles = new LongMap();

    final LongMap counters = new LongMap();

    /** Whether the delta had any of this. */
    boolean isPresent;

    long tick;
    boolean paused;

    /** The number of the last input that the state has taken in. */
    long applied;

    /** The number of the last record that reached the server, and the first tick that it could have gone into. */
    long lastNumber;

    long lastArrival;
    long lateCount;
    long predictableSeed;
    FrameBuffer waiting = new FrameBuffer();

    private final PredictionPlan plan;
    private final LongMap ids = new LongMap();
    // From handle, or 0 for the singletons, to where the exact values start.
    private final LongMap exactAt = new LongMap();
    private final ByteReader in = new ByteReader(new byte[0], 0, 0);
    private final FrameRef frame = new FrameRef();
    private byte[] bytes = {};

    ConfirmedState(PredictionPlan plan) {
        this.plan = plan;
    }

    void read(DeltaHeader header) {
        ids.takeFrom(members);
        if (header.kind() == DeltaKind.RESET) ids.clear();
        handles.clear();
        counters.clear();
        exactAt.clear();
        tick = header.tick();
        isPresent = header.attachment().remaining() > 0;
        if (!isPresent) return;
        bytes = header.attachment().bytes(header.attachment().remaining());
        in.wrap(bytes, 0, bytes.length);
        paused = in.flag();
        applied = in.varint();
        lastNumber = in.varint();
        lastArrival = in.varint();
        lateCount = in.varint();
        predictableSeed = plan.drawsNumbers ? in.fixed(Long.BYTES) : 0;
        readEntities();
        for (int left = in.count(); left > 0; left--) counters.put(in.fixed(Long.BYTES), in.varint());
        waiting = in.frames();
        in.requireEnd();
        PendingFrames.check(
                plan.registry.schemaCodec(),
                Origins.appendWithout(waiting, new FrameBuffer()),
                PendingFrames.Queue.COMMANDS);
    }

    private void readEntities() {
        for (int left = in.count(); left > 0; left--) {
            long entity = readHandle();
            long id = in.fixed(Long.BYTES) | Long.MIN_VALUE;
            ids.put(entity, id);
            handles.put(id, entity);
        }
        int count = in.upTo(Lineage.MAX_ENTITIES);
        skipExact(0);
        for (int left = count; left > 0; left--) {
            long entity = readHandle();
            long id = ids.contains(entity) ? ids.get(entity) : entity;
            members.put(entity, id);
            handles.put(id, entity);
            skipExact(entity);
        }
    }

    private long readHandle() {
        int index = in.upTo(EntityIndex.MAX_ENTITIES - 1);
        int generation = in.upTo(Integer.MAX_VALUE);
        ByteReader.require(generation > 0, "A number is out of range.");
        return (long) generation << 32 | index;
    }

    private void skipExact(long entity) {
        exactAt.put(entity, in.take(0));
        readExact(null);
    }

    /** Replaces the rounded values in the copy of a member, or with 0 in that of the singletons. */
    void makeExact(long entity, EntityCopy copy) {
        in.wrap(bytes, (int) exactAt.get(entity), bytes.length);
        readExact(copy);
    }

    private void readExact(@Nullable EntityCopy copy) {
        for (int next = in.upTo(plan.typeCount()); next != 0; next = in.upTo(plan.typeCount())) {
            for (Column column : plan.roundedColumns(next - 1)) {
                for (int element = 0; element < column.count(); element++) {
                    long bits = in.fixed(column.size());
                    if (copy != null && copy.has(next - 1)) {
                        copy.component(next - 1, frame).put(column, element, bits);
                    }
                }
            }
        }
    }
}
