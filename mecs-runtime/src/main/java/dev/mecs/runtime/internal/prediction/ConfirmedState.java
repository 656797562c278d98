package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.command.Origins;
import dev.mecs.runtime.internal.delta.EntityRows;
import dev.mecs.runtime.internal.delta.PackedFrames;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the server's {@link PredictionFeed} added to the last delta, as the client reads it. It trusts none of that. */
final class ConfirmedState {
    private static final String OUT_OF_RANGE = "A number is out of range.";

    /** From handle to id, for each entity that the player predicts. */
    final LongMap members = new LongMap();

    /** From id to handle, for those and for spawns that have ended since the client last confirmed a delta. */
    final LongMap handles = new LongMap();

    final LongMap counters = new LongMap();

    /** Whether the delta had any of this. */
    boolean isPresent;

    /** Whether it also had what a run starts from. The server sends that once it knows that the client has its code. */
    boolean canRun;

    boolean isReset;

    /** The ticks since the delta before, and the number of the last input that that one had taken in. */
    long ticksPassed;

    long appliedBefore;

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
    // A row for the singletons, under handle 0, and then one for each member.
    private final EntityRows exact = new EntityRows();
    private final PackedFrames packed = new PackedFrames();
    private final int maxRowLength;
    private final FrameRef frame = new FrameRef();

    ConfirmedState(PredictionPlan plan) {
        this.plan = plan;
        maxRowLength = Arrays.stream(plan.rounded)
                .mapToObj(plan::roundedColumns)
                .mapToInt(columns ->
                        1 + Arrays.stream(columns).mapToInt(Column::width).sum() / Integer.BYTES)
                .sum();
    }

    void read(DeltaHeader header) {
        ids.takeFrom(members);
        isReset = header.kind() == DeltaKind.RESET;
        if (isReset) ids.clear();
        ticksPassed = tick == 0 || isReset ? 0 : Math.max(0, header.tick() - tick);
        appliedBefore = applied;
        canRun = false;
        handles.clear();
        counters.clear();
        tick = header.tick();
        isPresent = header.attachment().remaining() > 0;
        if (!isPresent) return;
        ByteReader in = header.attachment();
        paused = in.flag();
        applied = in.varint();
        lastNumber = in.varint();
        lastArrival = in.varint();
        lateCount = in.varint();
        readEntities(in);
        for (int left = in.count(); left > 0; left--) counters.put(in.fixed(Long.BYTES), in.varint());
        canRun = in.flag();
        if (canRun) readStartOfRun(in);
        in.requireEnd();
    }

    /** Whether the server lists an id among the player's entities. */
    boolean isMember(long id) {
        return members.contains(handles.get(id));
    }

    private void readStartOfRun(ByteReader in) {
        predictableSeed = plan.drawsNumbers ? in.fixed(Long.BYTES) : 0;
        waiting = packed.read(in);
        PendingFrames.check(
                plan.registry.schemaCodec(),
                Origins.appendWithout(waiting, new FrameBuffer()),
                PendingFrames.Queue.COMMANDS);
    }

    private void readEntities(ByteReader in) {
        long told = 0;
        for (int left = in.count(); left > 0; left--) {
            long entity = readHandle(in);
            told = (in.flag() ? told + 1 : in.fixed(Long.BYTES)) | Long.MIN_VALUE;
            ids.put(entity, told);
            handles.put(told, entity);
        }
        exact.read(in, tick, Lineage.MAX_ENTITIES + 1, maxRowLength);
        ByteReader.require(exact.size() > 0 && exact.entity(0) == 0, "The singletons are not listed first.");
        readExact(0, null);
        for (int row = 1; row < exact.size(); row++) {
            long entity = exact.entity(row);
            ByteReader.require(entity >>> 32 > 0, OUT_OF_RANGE);
            long id = ids.contains(entity) ? ids.get(entity) : entity;
            members.put(entity, id);
            handles.put(id, entity);
            readExact(row, null);
        }
    }

    private static long readHandle(ByteReader in) {
        int index = in.upTo(EntityIndex.MAX_ENTITIES - 1);
        int generation = in.upTo(Integer.MAX_VALUE);
        ByteReader.require(generation > 0, OUT_OF_RANGE);
        return (long) generation << 32 | index;
    }

    /** Replaces the rounded values in the copy of a member, or with 0 in that of the singletons. */
    void makeExact(long entity, EntityCopy copy) {
        readExact(exact.rowOf(entity), copy);
    }

    /** A row has, for each of some types, its number and then the bits of its rounded columns. */
    private void readExact(int row, @Nullable EntityCopy copy) {
        int at = 0;
        while (at < exact.length(row)) {
            int type = exact.word(row, at++);
            ByteReader.require(type >= 0 && type < plan.typeCount(), OUT_OF_RANGE);
            for (Column column : plan.roundedColumns(type)) {
                for (int element = 0; element < column.count(); element++) {
                    long bits = Integer.toUnsignedLong(exact.word(row, at++));
                    if (column.size() == Long.BYTES) bits |= (long) exact.word(row, at++) << 32;
                    if (copy != null && copy.has(type)) {
                        copy.component(type, frame).put(column, element, bits);
                    }
                }
            }
        }
        ByteReader.require(at == exact.length(row), "Exact values are cut short.");
    }
}
