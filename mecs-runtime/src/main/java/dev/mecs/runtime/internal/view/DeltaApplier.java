package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.CommandApplier;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.delta.EntryReader;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a delta straight into a view's store. It changes only replicated entities and components.
 *
 * <p>A delta's structure is always checked, and a {@link DeltaCheck} does the rest.
 */
final class DeltaApplier {
    static final IntPredicate ALL = index -> true;

    private final Store store;
    private final CommandApplier commands;
    private final EntityMirror mirror;
    private final @Nullable Predictor predictor;
    private final @Nullable RecordLanes[] byNumber;
    private final List<RecordLanes> singletons = new ArrayList<>();
    // By type: the indices of the replicated entities that have it. A singleton is under 0.
    private final RowSet[] holders;
    private final int[] toggled;
    private final DeltaCheck check;
    private final EntryReader entries;
    private final ValueApplier values;
    // Of the present delta: the indices that it has entries for, and the entities that it says were destroyed. The
    // halves of those handles are swapped, which makes them ascend.
    private final RowSet restated = new RowSet();
    private final LongList destroyed = new LongList();
    // From the handle that a guessed spawn is about to get, to the spare one under which its row waits.
    private final LongMap parked = new LongMap();
    private final ProvisionalEntities provisionals;
    private final FrameBuffer spawn = new FrameBuffer();
    private final FrameRef frame = new FrameRef();

    DeltaApplier(
            World world,
            List<Interpolator> interpolators,
            @Nullable Predictor predictor,
            int gameRecords,
            DeltaCheck check) {
        store = world.store();
        commands = world.applier();
        mirror = new EntityMirror(world, interpolators);
        this.predictor = predictor;
        provisionals = new ProvisionalEntities(world);
        byNumber = RecordLanes.byNumber(store.typeRegistry(), gameRecords);
        holders = new RowSet[gameRecords];
        for (int type = 0; type < gameRecords; type++) {
            holders[type] = new RowSet();
            RecordLanes lanes = byNumber[type];
            if (lanes != null && lanes.component().singleton()) {
                singletons.add(lanes);
                holders[type].include(0);
            }
        }
        toggled = store.columnSets().toggled();
        this.check = check;
        entries = newEntryReader();
        values = new ValueApplier(world, byNumber, check);
    }

    /** Goes on where the applier from before a reload stopped. The store was filled with that one's state. */
    void takeOver(DeltaApplier old) {
        values.takeOver(old.values);
        for (int index = 0; index < (store.entities().slotLimit() + 1) / 2; index++) {
            int location = store.entities().locateIndex(index);
            for (int type = 0; location >= 0 && type < holders.length; type++) {
                if (byNumber[type] != null && store.columnSets().values(type).isAt(location)) {
                    holders[type].include(index);
                }
            }
        }
    }

    EntryReader newEntryReader() {
        return new EntryReader(byNumber);
    }

    /** Applies all the values, and the entries that have the chosen indices. */
    void applyBody(ByteReader in, DeltaHeader header, IntPredicate chosen) {
        applyEntries(in, header.kind(), chosen);
        values.begin(header);
        if (header.continues()) applySections(in);
        else values.applySingletons(in, singletons);
        in.requireEnd();
    }

    private void applySections(ByteReader in) {
        for (int last = 0, next = in.upTo(byNumber.length); next != 0; last = next, next = in.upTo(byNumber.length)) {
            ByteReader.require(next > last, "A delta's sections are out of order.");
            RecordLanes type = entries.lanesOf(next - 1);
            values.applySection(in, type, holders[type.type()], restated);
        }
    }

    void applyEntries(ByteReader in, DeltaKind kind, IntPredicate chosen) {
        restated.clear();
        destroyed.clear();
        int next = 0;
        for (entries.over(in); entries.next(); next = entries.index() + 1) {
            int index = entries.index();
            check.index(index);
            restated.include(index);
            for (int i = 0; i < entries.destroyed().size(); i++) {
                destroyed.add((long) index << 32 | entries.destroyed().get(i));
            }
            if (kind != DeltaKind.CHANGES) removeBetween(next, index, chosen, RemovalCause.OUT_OF_SIGHT);
            if (chosen.test(index)) applyEntry();
            else entries.skipRecords();
        }
        if (kind != DeltaKind.CHANGES) removeBetween(next, Integer.MAX_VALUE, chosen, RemovalCause.OUT_OF_SIGHT);
    }

    /** Puts in the copy of a message's recipient. Ahead of a reset, no delta says why it displaces another entity. */
    void applyRecipient(ByteReader copy, boolean beforeReset) {
        check.index(entries.atRecipient(copy).index());
        if (beforeReset && store.entities().aliveAt(entries.index()) != entries.entity()) {
            remove(entries.index(), RemovalCause.RESET);
        }
        applyEntry();
    }

    private void applyEntry() {
        int index = entries.index();
        long held = store.entities().aliveAt(index);
        if (held != 0 && held != entries.entity()) {
            boolean died = destroyed.containsSorted(Long.rotateLeft(held, 32));
            remove(index, died ? RemovalCause.DESTROYED : RemovalCause.OUT_OF_SIGHT);
        }
        if (entries.generation() == 0) {
            return;
        }
        int components = 0;
        while (components < entries.typeCount() && !entries.type(components).isDeadline()) components++;
        spawn.clear();
        frame.append(spawn, FrameKind.SPAWN, 0, 0, components, 0);
        forgetComponents(index);
        if (parked.size() > 0) unpark(entries.entity());
        for (int place = 0; place < components; place++) {
            RecordLanes type = entries.type(place);
            int[] codes = entries.readRecord(type);
            check.records(type, codes, 1);
            frame.append(
                    spawn,
                    FrameKind.COMPONENT,
                    0,
                    type.type(),
                    0,
                    type.component().size());
            type.toRecord(codes, 0, spawn.array(), frame.recordStart());
            holders[type.type()].include(index);
        }
        mirror.put(entries.entity(), frame.at(spawn, 0));
        for (int place = components; place < entries.typeCount(); place++) {
            RecordLanes timer = entries.type(place);
            ByteReader.require(holders[timer.type()].contains(index), "An entity has a timer without its component.");
            commands.setDeadline(entries.entity(), timer.type(), timer.deadline(entries.readRecord(timer), 0));
        }
    }

    /**
     * Moves rows out of the way, because a rollback is about to give their entities other handles. Each move is the
     * present handle, a spare one and the next. A row gets that with the entry which brings it, in the following delta.
     */
    void park(ByteReader moves) {
        while (moves.remaining() > 0) {
            long entity = moves.fixed(Long.BYTES);
            long spare = moves.fixed(Long.BYTES);
            long next = moves.fixed(Long.BYTES);
            if (store.entities().locate(entity) < 0) continue;
            forgetComponents((int) entity);
            provisionals.rename(entity, spare);
            parked.put(next, spare);
        }
    }

    private void unpark(long entity) {
        if (store.entities().locate(parked.get(entity)) >= 0) provisionals.rename(parked.get(entity), entity);
    }

    /** Destroys the rows that no entry has claimed. */
    void dropParked() {
        for (int place = 0; place < parked.size(); place++) commands.destroy(parked.value(place));
        parked.clear();
    }

    /** Removes the chosen replicated entities whose indices are at least {@code from} and below {@code to}. */
    void removeBetween(int from, int to, IntPredicate chosen, RemovalCause cause) {
        // Only the even slots of a view's entity index hold replicated entities.
        int end = Math.min(to, (store.entities().slotLimit() + 1) / 2);
        for (int index = from; index < end; index++) {
            if (chosen.test(index)) remove(index, cause);
        }
    }

    private void remove(int index, RemovalCause cause) {
        long entity = store.entities().aliveAt(index);
        if (entity != 0) {
            forgetComponents(index);
            commands.destroy(entity, cause);
            if (predictor != null && cause == RemovalCause.OUT_OF_SIGHT) predictor.lostSightOf(entity);
        }
    }

    private void forgetComponents(int index) {
        int location = store.entities().locateIndex(index);
        if (location >= 0) {
            forget(index, store.pageOf(location).table().types());
            forget(index, toggled);
        }
    }

    private void forget(int index, int[] types) {
        for (int type : types) {
            if (type < holders.length) holders[type].exclude(index);
        }
    }
}
