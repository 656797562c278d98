package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.Owner;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.sight.Hierarchy;
import dev.mecs.runtime.internal.sight.Sight;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.ToggledData;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A heap copy of the state that views were last sent, by entity index, and the changes that its last refresh found.
 *
 * <p>The store's dirty rows are only an upper bound, so values are rounded and compared here, once for all views. A
 * {@code SERVER} component is never copied.
 */
final class ReplicatedState implements StoreScanner.Listener {
    /** An entity whose existence, components, owner or visibility has changed. */
    static final class EntityChange {
        int index;
        int oldGeneration;
        // Whether it gained or lost a component that everyone gets, or one that only its owner does.
        boolean reshapedForAll;
        boolean reshapedForOwner;
    }

    /** An index needs a generation, a visibility, a row's occupant and an entity change, plus spare array capacity. */
    private static final int BYTES_PER_INDEX = 44;

    private final Store store;
    private final ComponentTimers timers;
    private final Hierarchy hierarchy;
    private final @Nullable Sight sight;
    private final ColumnSet owners;
    private final ColumnSet visibleTo;
    private final ValueCopies copies;
    private final @Nullable ComponentRecords[] byNumber;
    private final List<ComponentRecords> singletons = new ArrayList<>();
    private final ComponentRecords[] toggled;
    private final IdList types = new IdList();
    private final RowSet touched = new RowSet();
    private final RowSet reviewed = new RowSet();
    private final LongList ancestors = new LongList();
    // The children of entities whose viewers have changed. They inherit that change.
    private final LongList childrenToReview = new LongList();
    private final List<EntityChange> entityChanges = new ArrayList<>();
    private final StoreScanner scanner;
    private final Visibility.Cache visibilityCache = new Visibility.Cache();
    private int entityChangeCount;
    private long refreshes;
    private boolean sightChanged;
    // Until an entity has VisibleTo, nothing can be inherited, and hierarchies cost nothing.
    private boolean mayHide;
    private int[] generations = new int[0];
    private Visibility[] visibilities = new Visibility[0];

    ReplicatedState(Store store, ComponentTimers timers) {
        this.timers = timers;
        this.store = store;
        hierarchy = new Hierarchy(store);
        sight = Sight.of(store, hierarchy);
        TypeRegistry registry = store.typeRegistry();
        owners = store.columnSets().values(registry.component(Owner.class));
        visibleTo = store.columnSets().values(registry.component(VisibleTo.class));
        copies = new ValueCopies(store, timers);
        byNumber = copies.byNumber;
        Arrays.stream(byNumber)
                .filter(Objects::nonNull)
                .filter(records -> records.singleton)
                .forEach(singletons::add);
        toggled = Arrays.stream(store.columnSets().toggled())
                .mapToObj(type -> byNumber[type])
                .filter(Objects::nonNull)
                .toArray(ComponentRecords[]::new);
        scanner = new StoreScanner(store, this);
    }

    /** About how much of the heap a replicated state of the store takes, before any value changes. */
    static long bytesFor(Store store) {
        @Nullable
        RecordLanes[] lanes =
                RecordLanes.byNumber(store.typeRegistry(), store.typeRegistry().size());
        long bytes = (long) store.entities().slotLimit() * BYTES_PER_INDEX;
        for (Table table : store.tables()) {
            for (int type : table.types()) {
                bytes += table.size() * sizeOf(lanes[type]);
            }
        }
        for (int type : store.columnSets().toggled()) {
            bytes += ToggledData.count(store, type) * sizeOf(lanes[type]);
        }
        return bytes;
    }

    private static long sizeOf(@Nullable RecordLanes lanes) {
        return lanes == null ? 0 : (long) lanes.count() * Integer.BYTES;
    }

    void close() {
        scanner.close();
    }

    /**
     * Catches up with the store, replaces the changes of the last call, and returns whether any view may be concerned.
     * The first call lists no changed values, since every view then starts from the whole state.
     */
    boolean refresh() {
        copies.clearChanges();
        entityChangeCount = 0;
        sightChanged = false;
        int known = generations.length;
        if (store.entities().slotLimit() > known) {
            generations = Arrays.copyOf(generations, store.entities().slotLimit() * 5 / 4);
            visibilities = Arrays.copyOf(visibilities, generations.length);
            Arrays.fill(visibilities, known, visibilities.length, Visibility.NOBODY);
        }
        scanner.scan();
        for (int index = touched.next(0); index >= 0; index = touched.next(index + 1)) {
            if (mayHide) reviewWithAncestors(index);
            else review(index);
            if (sight != null) sight.review(index);
            sightChanged = sight != null;
        }
        while (childrenToReview.size() > 0) {
            reviewWithAncestors((int) childrenToReview.removeLast());
        }
        touched.clear();
        reviewed.clear();
        if (sight != null) sight.commit();
        refreshes++;
        return entityChangeCount > 0 || !copies.changedTypes.isEmpty() || sightChanged;
    }

    @Override
    public boolean follows(ColumnSet values) {
        return values == visibleTo
                || (byNumber[values.type()] != null && (values.size() > 0 || timers.isTimed(values.type())))
                || (sight != null && sight.reads(values));
    }

    @Override
    public void entityChanged(int index) {
        touched.include(index);
    }

    @Override
    public void valuesChanged(ColumnSet values, int location, int[] indices, int count) {
        ComponentRecords records = byNumber[values.type()];
        if (records != null && (sight == null || records.singleton)) {
            copies.take(records, location, indices, count, refreshes > 0);
        } else if (records != null) {
            copies.takeWatched(records, location, indices, count);
        }
        // VisibleTo is never replicated, so it has no records. Its last value is in the entity's Visibility.
        if (values == visibleTo || values == owners || values == store.childOf()) {
            mayHide |= values == visibleTo;
            for (int i = 0; i < count; i++) touched.include(indices[i]);
        }
        if (sight != null && sight.reads(values)) {
            sight.changed(values, location, indices, count);
            sightChanged = true;
        }
    }

    /** With sight, only the values of watched entities are copied. This ends that for all, before a refresh. */
    void unwatchAll() {
        copies.watched.clear();
    }

    /** Goes on copying the values of entities that have been watched since the last refresh. */
    void keepWatching(RowSet entities) {
        if (sight != null) copies.watched.addAll(entities);
    }

    /**
     * Brings these entities' values up to date, if they were not watched. The store is as the last refresh found it.
     */
    void watch(RowSet entities) {
        for (int base = sight == null ? -1 : entities.nextWord(0);
                base >= 0;
                base = entities.nextWord(base + Long.SIZE)) {
            for (long left = entities.word(base) & ~copies.watched.word(base); left != 0; left &= left - 1) {
                int index = base + Long.numberOfTrailingZeros(left);
                listTypes(index, true, types);
                copies.startWatching(index, types);
            }
        }
    }

    /**
     * Reviews each entity once, and after its parent. A second change for one index would show a player that a hidden
     * entity exists.
     */
    private void reviewWithAncestors(int index) {
        for (int at = index; at >= 0 && !reviewed.contains(at); at = hierarchy.parentOf(at)) {
            reviewed.include(at);
            ancestors.add(at);
        }
        while (ancestors.size() > 0) {
            int next = (int) ancestors.removeLast();
            Visibility before = visibilities[next];
            review(next);
            if (!visibilities[next].includesSameAs(before)) {
                hierarchy.addChildren(next, childrenToReview);
            }
        }
    }

    private Visibility visibilityNow(long entity) {
        Table table = store.pageOf(store.entities().locate(entity)).table();
        boolean hidden = table.has(visibleTo.type());
        long players = store.firstCell(entity, visibleTo);
        int parent = mayHide ? hierarchy.parentOf((int) entity) : -1;
        if (parent >= 0 && visibilities[parent].restricted()) {
            players = visibilities[parent].players() & (hidden ? players : -1);
            hidden = true;
        }
        return visibilityCache.of(table, hidden, players, (int) store.firstCell(entity, owners));
    }

    private void review(int index) {
        long entity = store.entities().aliveAt(index);
        Visibility before = visibilities[index];
        Visibility now = entity == 0 ? Visibility.NOBODY : visibilityNow(entity);
        if (entityChangeCount == entityChanges.size()) {
            entityChanges.add(new EntityChange());
        }
        EntityChange change = entityChanges.get(entityChangeCount);
        change.index = index;
        change.oldGeneration = generations[index];
        change.reshapedForAll = false;
        change.reshapedForOwner = false;
        if (now.table() != before.table()) {
            for (int type : before.types()) hold(byNumber[type], now.has(type), change);
            for (int type : now.types()) hold(byNumber[type], true, change);
        }
        int location = store.entities().locateIndex(index);
        for (ComponentRecords records : toggled) {
            hold(
                    records,
                    location >= 0
                            && store.columnSets().values(records.lanes.type()).isAt(location),
                    change);
        }
        generations[index] = (int) (entity >>> 32);
        visibilities[index] = now;
        if (change.reshapedForAll
                || change.reshapedForOwner
                || change.oldGeneration != generations[index]
                || !now.equals(before)) {
            entityChangeCount++;
        }
    }

    /** Notes whether an entity has a component. */
    private static void hold(@Nullable ComponentRecords records, boolean has, EntityChange change) {
        if (records != null && records.holders.contains(change.index) != has) {
            records.holders.set(change.index, has);
            change.reshapedForAll |= !records.ownerOnly;
            change.reshapedForOwner |= records.ownerOnly;
        }
    }

    /** Has the next refresh take the entity with this index for a new one, even if its handle is the same. */
    void forget(int index) {
        generations[index] = 0;
        touched.include(index);
    }

    /** Whether this entity was alive at the last refresh, visible or not. */
    boolean knows(long entity) {
        int index = (int) entity;
        return index >= 0
                && index < generations.length
                && generations[index] != 0
                && generations[index] == entity >>> 32;
    }

    /** Null in a game without a {@code @SightRadius}. */
    @Nullable
    Sight sight() {
        return sight;
    }

    /** A number that rises with each refresh. */
    long refreshes() {
        return refreshes;
    }

    int indexLimit() {
        return generations.length;
    }

    /** 0 if no entity has the index. */
    int generation(int index) {
        return generations[index];
    }

    Visibility visibility(int index) {
        return visibilities[index];
    }

    /** Lists the numbers of an entity's components, and then of its running timers, in ascending order. */
    void listTypes(int index, boolean forOwner, IdList into) {
        into.clear();
        int[] ofTable = visibilities[index].types();
        int next = 0;
        for (ComponentRecords records : toggled) {
            for (; next < ofTable.length && ofTable[next] < records.lanes.type(); next++) {
                list(byNumber[ofTable[next]], forOwner, into);
            }
            if (records.holders.contains(index)) list(records, forOwner, into);
        }
        for (; next < ofTable.length; next++) {
            list(byNumber[ofTable[next]], forOwner, into);
        }
        for (int i = 0, components = into.size(); i < components; i++) {
            ComponentRecords deadlines = byNumber[byNumber.length / 2 + into.get(i)];
            if (deadlines != null && deadlines.hasDeadline(index)) list(deadlines, forOwner, into);
        }
    }

    private static void list(@Nullable ComponentRecords records, boolean forOwner, IdList into) {
        if (records != null && (forOwner || !records.ownerOnly)) into.add(records.lanes.number());
    }

    int entityChangeCount() {
        return entityChangeCount;
    }

    /** One of the last refresh's entity changes. No index has two. */
    EntityChange entityChange(int number) {
        return entityChanges.get(number);
    }

    /** The records of a component that is sent, or of the deadlines of one that has had a timer. */
    ComponentRecords records(int number) {
        return Objects.requireNonNull(byNumber[number]);
    }

    /** The components, singletons too, that have values which changed in the last refresh, by number. */
    List<ComponentRecords> changedTypes() {
        return copies.changedTypes;
    }

    List<ComponentRecords> singletons() {
        return singletons;
    }
}
