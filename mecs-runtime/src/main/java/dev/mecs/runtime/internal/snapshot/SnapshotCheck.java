package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.internal.timer.TimerData;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.spi.ChildOfComponentFactory;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses a snapshot from a file or an editor if no simulation could be in that state. The store trusts what passes.
 */
final class SnapshotCheck {
    private static final long MAX_TICK = 1L << 62;

    private final SchemaCodec codec;
    private final StoreData store;
    private final int[] generations;
    private final boolean[] taken;

    private SnapshotCheck(SnapshotData snapshot) {
        codec = snapshot.schemaCodec();
        store = snapshot.state().store();
        generations = store.generations();
        taken = new boolean[generations.length];
    }

    static SnapshotData checked(SnapshotData snapshot) {
        ByteReader.require(snapshot.tickNumber() >= 0 && snapshot.tickNumber() < MAX_TICK, "The tick is out of range.");
        SnapshotCheck check = new SnapshotCheck(snapshot);
        check.tables();
        // These must run before the free indices are marked as taken.
        check.toggled();
        check.hierarchy();
        check.timers(snapshot.state().timers());
        PastValues.check(check.codec, snapshot.state().history());
        for (int index : check.store.free()) {
            check.take(index);
        }
        snapshot.forEachPending(check::observed);
        return snapshot;
    }

    private void observed(Pending pending) {
        Entity entity = pending.entity();
        boolean observed =
                pending.kind() == Pending.Kind.REMOVED || (pending.kind() == Pending.Kind.CHANGED && !entity.isNone());
        if (observed && (entity.index() < 0 || entity.index() >= generations.length)) {
            throw new IllegalArgumentException("Observers have seen " + entity + ", which has never existed.");
        }
    }

    private void tables() {
        List<TableData> tables = store.tables();
        ByteReader.require(!tables.isEmpty() && tables.get(0).size() == 1, "The singletons are missing.");
        Set<BitSet> sets = new HashSet<>();
        for (int number = 0; number < tables.size(); number++) {
            TableData table = tables.get(number);
            BitSet set = new BitSet();
            for (int type : table.types()) {
                codec.indexOf(codec.type(type), number == 0 ? TypeSchema.Kind.SINGLETON : TypeSchema.Kind.COMPONENT);
                ByteReader.require(!codec.isToggled(type), "A table has a toggled component.");
                set.set(type);
            }
            ByteReader.require(
                    set.cardinality() == table.types().length && (number == 0 || sets.add(set)),
                    "A table or a component is listed twice.");
            if (number == 0) {
                table.forEachEntityIndex(index -> ByteReader.require(index == 0, "The singletons have an index."));
            } else {
                table.forEachEntityIndex(this::take);
            }
            values(table);
        }
    }

    /** Each toggled component is listed at most once, and has each of its entities once, alive. */
    private void toggled() {
        BitSet listed = new BitSet();
        for (TableData holders : store.toggled()) {
            int[] types = holders.types();
            ByteReader.require(
                    types.length == 1 && codec.isToggled(types[0]) && !listed.get(types[0]),
                    "The list of toggled components has another type, or has one twice.");
            listed.set(types[0]);
            BitSet seen = new BitSet();
            holders.forEachEntityIndex(index -> {
                if (index < 0 || index >= taken.length || !taken[index] || seen.get(index)) {
                    throw new IllegalArgumentException("The entity index " + index + " has "
                            + codec.type(types[0]).simpleName() + " twice, or is not alive.");
                }
                seen.set(index);
            });
            values(holders);
        }
    }

    /** The timers are in order, and each is of a component that its entity has. */
    private void timers(TimerData timers) {
        BitSet holders = new BitSet();
        for (int timer = 0; timer < timers.size(); timer++) {
            int type = timers.type(timer);
            ByteReader.require(
                    type >= 0
                            && type < codec.size()
                            && codec.type(type).kind() == TypeSchema.Kind.COMPONENT
                            && timers.ticksLeft(timer) >= 0
                            && (timer == 0 || timers.order(timer) > timers.order(timer - 1)),
                    "A timer is malformed, or out of order.");
            if (timer == 0 || type != timers.type(timer - 1)) {
                holders.clear();
                store.tablesAndToggled().stream()
                        .filter(table -> Arrays.stream(table.types()).anyMatch(held -> held == type))
                        .forEach(table -> table.forEachEntityIndex(holders::set));
            }
            int index = timers.entityIndex(timer);
            if (index < 0 || !holders.get(index)) {
                throw new IllegalArgumentException("The entity index " + index + " has a timer for "
                        + codec.type(type).simpleName() + ", but not that component.");
            }
        }
    }

    private void values(TableData table) {
        for (int number = 0; number < table.chunks().size(); number++) {
            int rows = table.rowsIn(number);
            int start = rows * Integer.BYTES;
            for (int type : table.types()) {
                codec.layout(type).check(table.chunks().get(number), start, rows);
                start += rows * codec.layout(type).size();
            }
        }
    }

    private void take(int index) {
        if (index < 0 || index >= taken.length || taken[index] || generations[index] < 1) {
            throw new IllegalArgumentException("The entity index " + index + " is used twice, or is out of range.");
        }
        taken[index] = true;
    }

    /** Every parent is alive, and no entity is its own ancestor. */
    private void hierarchy() {
        // For each entity index, its parent's index plus one, or 0.
        int[] parents = new int[0];
        for (TableData table : store.tablesAndToggled()) {
            int offset = Integer.BYTES;
            for (int type : table.types()) {
                if (isChildOf(codec.type(type)) && table.size() > 0) {
                    parents = parents.length == 0 ? new int[generations.length] : parents;
                    collectParents(table, offset, parents);
                }
                offset += codec.layout(type).size();
            }
        }
        // For each entity index, the start of the upward walk that first reached it, plus one.
        int[] walks = new int[parents.length];
        for (int start = 1; start <= parents.length; start++) {
            int at = start;
            while (at != 0 && walks[at - 1] == 0) {
                walks[at - 1] = start;
                at = parents[at - 1];
            }
            if (at != 0 && walks[at - 1] == start) {
                throw new IllegalArgumentException(Entity.fromBits(store.handle(at - 1)) + " is its own ancestor.");
            }
        }
    }

    private static boolean isChildOf(TypeSchema type) {
        return type.id().equals(ChildOfComponentFactory.INSTANCE.id())
                && type.record().equals(ChildOfComponentFactory.INSTANCE.fields());
    }

    private void collectParents(TableData table, int offset, int[] parents) {
        table.forEachHandle(offset, (child, parent) -> {
            int index = (int) parent;
            if (parent != 0 && (index < 0 || index >= taken.length || !taken[index] || store.handle(index) != parent)) {
                throw new IllegalArgumentException(Entity.fromBits(store.handle(child)) + " is a child of "
                        + Entity.fromBits(parent) + ", which is not alive.");
            }
            parents[child] = parent == 0 ? 0 : index + 1;
        });
    }
}
