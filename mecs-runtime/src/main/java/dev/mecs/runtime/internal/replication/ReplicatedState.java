package dev.mecs.runtime.internal.replication;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.storage.ToggledData;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A heap copy of the state that views were last sent, by entity index, and the changes that its last refresh found.
 *
 * <p>The store's dirty rows are only an upper bound, so values are compared here, once for all views. A {@code SERVER}
 * component is never copied.
 */
final class ReplicatedState {
    /** An entity whose existence, components, owner or visibility has changed, and how it was before. */
    static final class EntityChange {
        int index;
        int generation;
        Visibility visibility = Visibility.NOBODY;
    }

    /** An index needs a generation, a visibility, a row's occupant and an entity change, plus spare array capacity. */
    private static final int BYTES_PER_INDEX = 44;

    private final Store store;
    private final ComponentTimers timers;
    private final Hierarchy hierarchy;
    private final ColumnSet owners;
    private final ColumnSet visibleTo;
    private final @Nullable ComponentRecords[] byType;
    private final List<ComponentRecords> changedTypes = new ArrayList<>();
    private final List<ComponentRecords> singletons = new ArrayList<>();
    private final ToggledHolders[] toggled;
    private final RowSet touched = new RowSet();
    private final RowSet reviewed = new RowSet();
    private final LongList ancestors = new LongList();
    // The children of entities whose viewers have changed. They inherit that change.
    private final LongList childrenToReview = new LongList();
    private final List<EntityChange> entityChanges = new ArrayList<>();
    private final ChangeCursor<TableScanner> cursor;
    private final Consumer<TableScanner> scan = TableScanner::scan;
    private final Visibility.Cache visibilityCache = new Visibility.Cache();
    private @Nullable OutOfMemoryError missedChanges;
    private int entityChangeCount;
    private int restricted;
    // Until a table has VisibleTo, nothing can be inherited, and hierarchies cost nothing.
    private boolean mayHide;
    private int[] generations = new int[0];
    private Visibility[] visibilities = new Visibility[0];

    ReplicatedState(Store store, ComponentTimers timers) {
        this.timers = timers;
        this.store = store;
        hierarchy = new Hierarchy(store);
        TypeRegistry registry = store.typeRegistry();
        owners = store.columnSets().values(registry.component(Owner.class));
        visibleTo = store.columnSets().values(registry.component(VisibleTo.class));
        byType = new ComponentRecords[2 * registry.size()];
        for (int type = 0; type < registry.size(); type++) {
            if (registry.factory(type) instanceof ComponentFactory<?> component && component.scope() != Scope.SERVER) {
                ComponentRecords records = new ComponentRecords(type, component);
                byType[type] = records;
                if (component.singleton() && component.scope() == Scope.SHARED) {
                    singletons.add(records);
                }
            }
        }
        toggled = Arrays.stream(store.columnSets().toggled())
                .mapToObj(type -> byType[type])
                .filter(Objects::nonNull)
                .map(records -> new ToggledHolders(records, store.columnSets().values(records.type)))
                .toArray(ToggledHolders[]::new);
        cursor = ChangeCursors.ofEverything(store, TableScanner::new);
    }

    /** About how much of the heap a replicated state of the store takes. */
    static long bytesFor(Store store) {
        long bytes = (long) store.entities().slotLimit() * BYTES_PER_INDEX;
        for (Table table : store.tables()) {
            for (int type : table.types()) {
                bytes += (long) table.size() * replicatedSize(store, type);
            }
        }
        for (int type : store.columnSets().toggled()) {
            bytes += (long) ToggledData.count(store, type) * replicatedSize(store, type);
        }
        return bytes;
    }

    private static int replicatedSize(Store store, int type) {
        return store.typeRegistry().factory(type) instanceof ComponentFactory<?> component
                        && component.scope() != Scope.SERVER
                ? component.size()
                : 0;
    }

    void close() {
        cursor.close();
        // If the heap filled while the store was publishing its changes, this makes the next publish finish the job.
        store.noteEdit();
    }

    /** Catches up with the store, replaces the changes of the last call, and returns whether there are any. */
    boolean refresh() {
        for (int i = 0; i < changedTypes.size(); i++) {
            changedTypes.get(i).changed.clear();
            changedTypes.get(i).anyChanged = false;
        }
        changedTypes.clear();
        entityChangeCount = 0;
        int known = generations.length;
        if (store.entities().slotLimit() > known) {
            generations = Arrays.copyOf(generations, store.entities().slotLimit() * 5 / 4);
            visibilities = Arrays.copyOf(visibilities, generations.length);
            Arrays.fill(visibilities, known, visibilities.length, Visibility.NOBODY);
        }
        for (ToggledHolders holders : toggled) {
            holders.beginRefresh(generations.length);
        }
        store.publish();
        cursor.forEachChanged(scan);
        if (missedChanges != null) {
            throw missedChanges;
        }
        for (int index = touched.next(0); index >= 0; index = touched.next(index + 1)) {
            if (mayHide) reviewWithAncestors(index);
            else review(index);
        }
        while (childrenToReview.size() > 0) {
            reviewWithAncestors((int) childrenToReview.removeLast());
        }
        touched.clear();
        reviewed.clear();
        return entityChangeCount > 0 || !changedTypes.isEmpty();
    }

    /**
     * Reviews each entity once, and after its parent. A second change for one index would show a player that a hidden
     * entity exists.
     */
    private void reviewWithAncestors(int index) {
        for (int at = index; at >= 0 && (reviewed.word(at) >>> at & 1) == 0; at = hierarchy.parentOf(at)) {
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
        int generation = (int) (entity >>> 32);
        Visibility visibility = entity == 0 ? Visibility.NOBODY : visibilityNow(entity);
        boolean flipped = false;
        for (ToggledHolders holders : toggled) {
            flipped |= holders.update(index, store.entities().locateIndex(index));
        }
        if (flipped || generation != generations[index] || !visibility.equals(visibilities[index])) {
            if (entityChangeCount == entityChanges.size()) {
                entityChanges.add(new EntityChange());
            }
            EntityChange entityChange = entityChanges.get(entityChangeCount++);
            entityChange.index = index;
            entityChange.generation = generations[index];
            entityChange.visibility = visibilities[index];
            restricted += (visibility.hidesLiving() ? 1 : 0) - (visibilities[index].hidesLiving() ? 1 : 0);
            generations[index] = generation;
            visibilities[index] = visibility;
        }
    }

    /** Whether this entity was alive at the last refresh, visible or not. */
    boolean knows(long entity) {
        int index = (int) entity;
        return index >= 0
                && index < generations.length
                && generations[index] != 0
                && generations[index] == entity >>> 32;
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

    /** Puts an entity's components in an array, in ascending order, and returns how many there are. */
    int listTypes(int index, int[] into) {
        int[] ofTable = visibilities[index].types();
        int count = 0;
        int next = 0;
        for (ToggledHolders holders : toggled) {
            while (next < ofTable.length && ofTable[next] < holders.records.type) into[count++] = ofTable[next++];
            if (holders.has(index)) into[count++] = holders.records.type;
        }
        while (next < ofTable.length) into[count++] = ofTable[next++];
        return count;
    }

    /** The toggled components that leave the simulation, in ascending order. Callers do not change the array. */
    ToggledHolders[] toggled() {
        return toggled;
    }

    /** Whether any entity has {@code VisibleTo}. */
    boolean hidesEntities() {
        return restricted > 0;
    }

    int entityChangeCount() {
        return entityChangeCount;
    }

    /** One of the last refresh's entity changes. No index has two. */
    EntityChange entityChange(int number) {
        return entityChanges.get(number);
    }

    /** Null for a type that never leaves the simulation. */
    @Nullable
    ComponentRecords records(int type) {
        return byType[type];
    }

    /** A component's deadlines, or null if none of that type has had a timer. */
    @Nullable
    ComponentRecords deadlines(int type) {
        return byType[byType.length / 2 + type];
    }

    private ComponentRecords openDeadlines(ComponentRecords records) {
        ComponentRecords known = deadlines(records.type);
        ComponentRecords deadlines = known != null ? known : records.newDeadlines(byType.length / 2);
        byType[deadlines.type] = deadlines;
        return deadlines;
    }

    /** The components, singletons too, that have values which changed in the last refresh, by number. */
    List<ComponentRecords> changedTypes() {
        return changedTypes;
    }

    /** A singleton's value is under index 0. */
    List<ComponentRecords> singletons() {
        return singletons;
    }

    private void noteChanges(ComponentRecords records, int index, long differing) {
        if (differing == 0) {
            return;
        }
        if (!records.anyChanged) {
            records.anyChanged = true;
            int at = changedTypes.size();
            while (at > 0 && changedTypes.get(at - 1).type > records.type) at--;
            changedTypes.add(at, records);
        }
        records.changed.includeWord(index, differing);
        if (records.type == owners.type() || records.type == store.childOf().type()) {
            touched.includeWord(index, differing);
        }
    }

    private final class TableScanner extends PendingRows {
        // The columns that it scans, or null if it scans which entity is in each row.
        private final @Nullable TableColumns columns;
        private final Table table;
        private final RowSet pending = pending();
        // The entity index that each row held, plus one. A row that an entity has left no longer says whose it was.
        private int[] occupants = new int[0];

        TableScanner(Table table, @Nullable TableColumns columns) {
            super(table);
            this.table = table;
            this.columns = columns;
            mayHide |= table.has(visibleTo.type());
        }

        @Override
        protected void changed(RowSet rows) {
            try {
                pending.addAll(rows);
            } catch (OutOfMemoryError full) {
                // This is called inside a tick, which must not fail for the sake of a view.
                missedChanges = full;
            }
        }

        /** The table has been dropped, perhaps before a refresh saw its last entities leave. */
        @Override
        protected void reset() {
            try {
                for (int occupant : occupants) {
                    if (occupant != 0) touched.include(occupant - 1);
                }
            } catch (OutOfMemoryError full) {
                missedChanges = full;
            }
        }

        void scan() {
            ComponentRecords records =
                    columns == null ? null : byType[columns.columnSet().type()];
            if (columns != null && records != null && (records.size > 0 || timers.isTimed(records.type))) {
                scanValues(columns, records);
            } else if (columns == null && table.number() > 0) {
                scanHandles();
            } else if (columns != null && columns.columnSet() == visibleTo) {
                scanVisibilities();
            }
            pending.clear();
        }

        private void scanHandles() {
            if (table.size() > occupants.length) {
                occupants = Arrays.copyOf(occupants, table.size() * 5 / 4);
            }
            for (int row = pending.next(0); row >= 0 && row < occupants.length; row = pending.next(row + 1)) {
                if (occupants[row] != 0) {
                    touched.include(occupants[row] - 1);
                }
                occupants[row] =
                        row < table.size() ? table.page(row >>> Page.SHIFT).entitySlot(Page.rowOf(row)) + 1 : 0;
                if (occupants[row] != 0) {
                    touched.include(occupants[row] - 1);
                }
            }
        }

        /** {@code VisibleTo} is never replicated, so it has no records. Its last value is in the {@link Visibility}. */
        private void scanVisibilities() {
            for (int row = pending.next(0); row >= 0 && row < table.size(); row = pending.next(row + 1)) {
                touched.include(table.page(row >>> Page.SHIFT).entitySlot(Page.rowOf(row)));
            }
        }

        private void scanValues(TableColumns values, ComponentRecords records) {
            for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
                Page page = table.page(at);
                if (values.columnSet().isIn(page.id())) scanPage(page, values, records);
            }
        }

        private void scanPage(Page page, TableColumns values, ComponentRecords records) {
            ComponentRecords deadlines = timers.isTimed(records.type) ? openDeadlines(records) : null;
            int size = page.size();
            int row = pending.nextRow(page.index(), 0);
            while (row < size) {
                long wanted =
                        (pending.word(page.tableRow(row)) & values.columnSet().rowsAround(page.location(row))) >>> row;
                int count = 1;
                if ((wanted & 1) != 0) {
                    int index = page.entitySlot(row);
                    int marked = Long.numberOfTrailingZeros(~wanted);
                    int most = Math.min(Math.min(marked, size - row), ComponentRecords.remainingInBlock(index));
                    while (count < most && page.entitySlot(row + count) == index + count) {
                        count++;
                    }
                    noteChanges(records, index, records.take(index, page, values, row, count));
                    if (deadlines != null) {
                        noteChanges(deadlines, index, deadlines.takeDeadlines(index, count, timers, records.type));
                    }
                }
                row = pending.nextRow(page.index(), row + count);
            }
        }
    }
}
