package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;

/**
 * One entity's components of the game and their deadlines, on the heap, as the frames of a spawn. The handle 0 stands
 * for the singletons. It carries values between a view's store and a predicted world's.
 */
final class EntityCopy {
    private static final int ABSENT = -1;

    private final PredictionPlan plan;
    private final FrameBuffer frames = new FrameBuffer();
    private final FrameRef frame = new FrameRef();
    // By type: where its frame starts, and the tick that removes it or 0.
    private final int[] positions;
    private final long[] deadlines;
    private final IdList types = new IdList();

    EntityCopy(PredictionPlan plan) {
        this.plan = plan;
        positions = new int[plan.typeCount()];
        deadlines = new long[plan.typeCount()];
        Arrays.fill(positions, ABSENT);
    }

    static int locate(World world, long entity) {
        return entity == 0 ? Store.SINGLETONS : world.store().entities().locate(entity);
    }

    /** Copies those components of a live entity that the player would be sent. */
    void read(World world, long entity, int player) {
        Store store = world.store();
        int location = locate(world, entity);
        boolean owns = store.firstCell(entity, store.columnSets().values(plan.owner)) == player;
        clear();
        for (int type : store.pageOf(location).table().types()) {
            if (plan.isSent(type, owns)) types.add(type);
        }
        for (int type : store.columnSets().toggled()) {
            if (plan.isSent(type, owns) && store.columnSets().values(type).isAt(location)) types.add(type);
        }
        frame.append(frames, FrameKind.SPAWN, 0, 0, types.size(), 0);
        for (int i = 0; i < types.size(); i++) {
            ColumnSet values = store.columnSets().values(types.get(i));
            positions[values.type()] = frame.append(frames, FrameKind.COMPONENT, 0, values.type(), 0, values.size())
                    .position();
            values.export(location, frames.array(), frame.recordStart());
            deadlines[values.type()] =
                    entity == 0 ? 0 : world.timers().deadline(store.entities().slotOf(entity), values.type());
        }
    }

    private void clear() {
        for (int i = 0; i < types.size(); i++) positions[types.get(i)] = ABSENT;
        types.clear();
        frames.clear();
    }

    void copyFrom(EntityCopy other) {
        clear();
        frames.append(other.frames);
        for (int i = 0; i < other.types.size(); i++) {
            int type = other.types.get(i);
            types.add(type);
            positions[type] = other.positions[type];
            deadlines[type] = other.deadlines[type];
        }
    }

    /** Takes the components that a prediction changed from that, and all others from a newer state than its base. */
    void merge(EntityCopy predicted, EntityCopy base, EntityCopy newer) {
        clear();
        for (int type = 0; type < positions.length; type++) {
            if ((predicted.sameAs(base, type) ? newer : predicted).has(type)) types.add(type);
        }
        frame.append(frames, FrameKind.SPAWN, 0, 0, types.size(), 0);
        for (int i = 0; i < types.size(); i++) {
            int type = types.get(i);
            EntityCopy source = predicted.sameAs(base, type) ? newer : predicted;
            positions[type] = frames.size();
            frames.append(
                    source.frames,
                    source.positions[type],
                    source.component(type, frame).end());
            deadlines[type] = source.deadlines[type];
        }
    }

    /** Whether both lack a component, or have it with the same value. */
    boolean sameAs(EntityCopy other, int type) {
        if (!has(type) || !other.has(type)) return has(type) == other.has(type);
        int length = component(type, frame).end() - positions[type];
        return Arrays.equals(
                frames.array(),
                positions[type],
                positions[type] + length,
                other.frames.array(),
                other.positions[type],
                other.positions[type] + length);
    }

    /**
     * Gives an entity just these components of the game.
     *
     * @param mirror creates or changes an entity from a spawn
     * @param earlier how many ticks to bring the deadlines forward
     */
    void write(World world, long entity, ObjLongConsumer<FrameRef> mirror, long earlier) {
        if (entity != 0) mirror.accept(frame.at(frames, 0), entity);
        for (int i = 0; i < types.size(); i++) {
            int type = types.get(i);
            if (entity == 0) world.applier().apply(component(type, frame));
            else if (deadlines[type] != 0) {
                world.applier().setDeadline(entity, type, deadlines[type] - earlier);
            }
        }
    }

    boolean has(int type) {
        return positions[type] != ABSENT;
    }

    /** Moves a flyweight to a component that it has. */
    FrameRef component(int type, FrameRef flyweight) {
        return flyweight.at(frames, positions[type]);
    }

    /** A {@code float} or {@code double} field of a component that it has. */
    double number(int type, Column column) {
        long bits = component(type, frame).get(column, 0);
        return column.size() == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** Replaces each {@code Entity} in its components. */
    void replaceEntities(LongUnaryOperator replacement) {
        for (int i = 0; i < types.size(); i++) plan.replaceEntities(component(types.get(i), frame), replacement);
    }
}
