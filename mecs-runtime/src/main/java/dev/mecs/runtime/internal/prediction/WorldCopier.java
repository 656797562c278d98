package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.QueryFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/**
 * Brings a predicted world back to the confirmed state in a view's store. It copies the predicted entities, and as
 * {@link NotPredicted} those that a predicted method can reach: the results of its queries, and what a predicted entity
 * or an input refers to.
 *
 * <p>A cursor on each store says which of the latter have changed, so entities that nothing predicted reads cost
 * nothing, and those that stand still little. Whatever a predicted method did to them is undone too.
 */
final class WorldCopier {
    private final PredictionPlan plan;
    private final World view;
    private final World world;
    private final int player;
    private final List<TableFilter> queried = new ArrayList<>();
    private final List<ChangeCursor<PendingRows>> confirmedChanges = new ArrayList<>();
    private final ChangeCursor<PendingRows> ownChanges;
    private final ObjLongConsumer<FrameRef> mirror;
    private final ObjLongConsumer<FrameRef> mirrorMarked = this::mirrorMarked;
    private final LongUnaryOperator require = this::require;
    private final Set<Long> unpredicted = new HashSet<>();
    private final LongMap members = new LongMap();
    private final LongMap referenced = new LongMap();
    private final LongMap stale = new LongMap();
    private final EntityCopy member;
    private final EntityCopy other;
    private final FrameBuffer marked = new FrameBuffer();
    private final FrameRef frame = new FrameRef();

    WorldCopier(PredictionPlan plan, World view, World world, int player) {
        this.plan = plan;
        this.view = view;
        this.world = world;
        this.player = player;
        member = new EntityCopy(plan);
        other = new EntityCopy(plan);
        mirror = (spawn, entity) -> world.applier().mirror(entity, spawn);
        for (QueryFactory<?> query : plan.queries) {
            TableFilter filter = TableFilter.of(view.store(), query.terms(), query.filter());
            queried.add(filter);
            confirmedChanges.add(follow(view.store(), filter));
        }
        ownChanges = follow(world.store(), TableFilter.having(world.store(), plan.typeCount()));
    }

    private ChangeCursor<PendingRows> follow(Store store, TableFilter filter) {
        List<ColumnSet> values = IntStream.range(0, plan.typeCount())
                .filter(type -> plan.isSent(type, true))
                .mapToObj(store.columnSets()::values)
                .toList();
        return ChangeCursors.mirroring(store, new ChangeCursors.Interest(filter, values), PendingRows::new);
    }

    /** The view's store holds the confirmed state, and the world none of the entities that it spawned. */
    void copy(ConfirmedState state) {
        findStale();
        members.clear();
        for (int place = 0; place < state.members.size(); place++) {
            if (view.store().entities().locate(state.members.key(place)) >= 0) members.put(state.members.key(place), 0);
        }
        for (int place = 0; place < stale.size(); place++) {
            long entity = stale.key(place);
            if (members.contains(entity)) continue;
            if (isQueried(entity)) copyUnpredicted(entity);
            else discard(entity);
        }
        stale.clear();
        copyMember(0, state);
        for (int place = 0; place < members.size(); place++) copyMember(members.key(place), state);
        if (world.store().entities().size() != members.size() + unpredicted.size()) restoreDestroyed();
        for (int at = 0; at < state.waiting.size(); at = frame.end()) {
            FrameKind kind = frame.at(state.waiting, at).kind();
            if (kind == FrameKind.COMPONENT
                    || kind == FrameKind.SET
                    || kind == FrameKind.SET_FOR
                    || kind == FrameKind.MESSAGE) requireReferenced(frame);
        }
        world.store().publish();
        ownChanges.takeDirty();
        ownChanges.entries().forEach(rows -> rows.pending().clear());
    }

    private void findStale() {
        view.store().publish();
        world.store().publish();
        stale.putAll(members);
        stale.putAll(referenced);
        referenced.clear();
        addChanged(ownChanges, world.store());
        boolean changed = false;
        for (ChangeCursor<PendingRows> cursor : confirmedChanges) changed |= addChanged(cursor, view.store());
        // A dirty row does not say who has left it.
        if (changed) unpredicted.stream().filter(entity -> !isQueried(entity)).forEach(entity -> stale.put(entity, 0));
    }

    private boolean addChanged(ChangeCursor<PendingRows> cursor, Store store) {
        if (!cursor.takeDirty()) return false;
        for (PendingRows rows : cursor.entries()) {
            rows.forEach((page, row) -> stale.put(store.entityAt(page, row), 0));
            rows.pending().clear();
        }
        return true;
    }

    /**
     * The view's own entities are not the game's, and those among them that stand for predicted spawns are made afresh.
     */
    private boolean isConfirmed(long entity) {
        return (int) entity >= 0 && view.store().entities().locate(entity) >= 0;
    }

    private boolean isQueried(long entity) {
        if (!isConfirmed(entity)) return false;
        Table table =
                view.store().pageOf(view.store().entities().locate(entity)).table();
        for (int i = 0; i < queried.size(); i++) {
            if (queried.get(i).matches(table)) return true;
        }
        return false;
    }

    private void restoreDestroyed() {
        for (long entity : List.copyOf(unpredicted)) {
            if (world.store().entities().locate(entity) < 0) copyUnpredicted(entity);
        }
    }

    private void copyMember(long entity, ConfirmedState state) {
        member.read(view, entity, player);
        state.makeExact(entity, member);
        if (entity != 0) vacateFor(entity);
        unpredicted.remove(entity);
        member.write(world, entity, mirror, 0);
        member.replaceEntities(require);
    }

    /** Brings in the entities that a record refers to. It may be called while the view shows the prediction. */
    void requireReferenced(FrameRef record) {
        plan.replaceEntities(record, require);
    }

    private long require(long entity) {
        if (isConfirmed(entity) && !members.contains(entity) && !unpredicted.contains(entity)) {
            referenced.put(entity, 0);
            copyUnpredicted(entity);
        }
        return entity;
    }

    private void copyUnpredicted(long entity) {
        vacateFor(entity);
        other.read(view, entity, player);
        other.write(world, entity, mirrorMarked, 0);
        unpredicted.add(entity);
    }

    private void mirrorMarked(FrameRef spawn, long entity) {
        FrameRef added = new FrameRef();
        marked.clear();
        added.append(marked, FrameKind.SPAWN, 0, 0, spawn.operand() + 1, 0);
        marked.append(spawn.buffer(), spawn.end(), spawn.buffer().size());
        added.append(marked, FrameKind.COMPONENT, 0, plan.typeCount(), 0, 0);
        mirror.accept(added.at(marked, 0), entity);
    }

    private void vacateFor(long entity) {
        long holder = world.store().entities().aliveAt((int) entity);
        if (holder != 0 && holder != entity) discard(holder);
    }

    /** Takes an entity out of the world, if it is there, with no effect on those that link to it. */
    void discard(long entity) {
        int location = world.store().entities().locate(entity);
        if (location >= 0) world.applier().delete(entity, location, RemovalCause.DESTROYED);
        unpredicted.remove(entity);
    }

    void close() {
        confirmedChanges.forEach(ChangeCursor::close);
    }
}
