package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Holds the entities of one simulation or view, in archetype tables.
 *
 * <p>The tables stay dense, the entity index always gives each entity's row, and every row that an entity enters,
 * leaves or moves to is marked as dirty.
 */
public final class Store {
    /** The location of the singletons' row, which is the first that any store makes. */
    public static final int SINGLETONS = 0;

    private final TypeRegistry typeRegistry;
    private final EntityIndex entities;
    private final PageDirectory pages;
    private final TableIndex tables;
    private final List<Table> restructured = new ArrayList<>();
    private final ColumnSet childOf;
    private final Relations relations;
    private final LocationMarks toggles = new LocationMarks(this, null);
    private final IdleTables idle = new IdleTables();
    private final List<ChangeCursor<?>> workCursors = new ArrayList<>();
    private final RowMover rows;
    private long structureVersion;
    private boolean edited;

    public Store(ColumnSets columnSets, Arena arena) {
        typeRegistry = columnSets.typeRegistry();
        entities = new EntityIndex(Integer.MAX_VALUE, typeRegistry.mirrors());
        pages = new PageDirectory(arena);
        tables = new TableIndex(columnSets, pages);
        rows = new RowMover(this, pages, idle, toggles);
        childOf = columnSets.values(typeRegistry.component(ChildOf.class));
        int[] singletons = new int[typeRegistry.size()];
        int count = 0;
        for (int type = 0; type < typeRegistry.size(); type++) {
            if (typeRegistry.factory(type) instanceof ComponentFactory<?> component && component.singleton()) {
                singletons[count++] = type;
            }
        }
        Table table = tables.addSingletons(Arrays.copyOf(singletons, count));
        Page page = table.page(table.append(1));
        page.entitySlot(0, 0);
        for (TableColumns tableColumns : table.allTableColumns()) {
            page.zero(tableColumns, 0);
        }
        relations = new Relations(this);
    }

    public RowMover rows() {
        return rows;
    }

    public Relations relations() {
        return relations;
    }

    /** For tests of leaks: how many registrations the cursors and the queries hold. */
    public int followerCount() {
        int count = tables.listenerCount();
        for (Table table : tables()) {
            count += table.structure().followerCount();
            for (TableColumns tableColumns : table.allTableColumns()) {
                count += tableColumns.followerCount();
            }
        }
        return count;
    }

    public ColumnSets columnSets() {
        return tables.columnSets();
    }

    public TypeRegistry typeRegistry() {
        return typeRegistry;
    }

    public EntityIndex entities() {
        return entities;
    }

    public Page pageOf(int location) {
        return pages.byId[location >>> Page.SHIFT];
    }

    /** The handle of the entity in a row. The singletons' row has {@code Entity.NONE}. */
    public long entityAt(Page page, int row) {
        return page.table().holdsSingletons() ? 0 : entities.handle(page.entitySlot(row));
    }

    public long entityAt(Table table, int tableRow) {
        return entityAt(table.page(tableRow >>> Page.SHIFT), Page.rowOf(tableRow));
    }

    /** Every set of components that an entity has had, in order of creation. Callers do not change the list. */
    public List<Archetype> archetypes() {
        return tables.archetypes();
    }

    /** The tables that have rows or had some lately, in their archetypes' order. Callers do not change the list. */
    public List<Table> tables() {
        return tables.all();
    }

    /** Differs after any row has entered, left, moved, or gained or lost a toggled component. */
    public long structureVersion() {
        return structureVersion;
    }

    public ColumnSet childOf() {
        return childOf;
    }

    /** The entity's parent, or 0 if it has none or is dead. */
    public long parentOf(long entity) {
        return firstCell(entity, childOf);
    }

    /** The value of a component that has one field, or 0 if the entity is dead or lacks it. */
    public long firstCell(long entity, ColumnSet columnSet) {
        int location = entities.locate(entity);
        if (location < 0 || !columnSet.isAt(location)) {
            return 0;
        }
        return columnSet.get(location, columnSet.columns()[0], 0);
    }

    /**
     * Makes the next {@link #publish} look for dirty rows. A system's step publishes its own, so it need not call this.
     */
    public void noteEdit() {
        edited = true;
    }

    /** Tells the cursors of all rows that have changed since the last call. */
    public void publish() {
        if (edited) {
            publishRows();
            edited = false;
            List<ColumnSet> all = columnSets().all();
            for (int i = 0; i < all.size(); i++) {
                all.get(i).publish();
            }
        }
    }

    /** Tells them only of the rows that have entered, left, moved or been toggled. While systems run there are none. */
    public void publishRows() {
        if (edited) {
            toggles.drain();
            for (int i = 0; i < restructured.size(); i++) {
                restructured.get(i).publishStructure();
            }
            restructured.clear();
        }
    }

    /**
     * Tells the cursors that every row has changed. Every recovery from a failure must call it: writes may be unmarked,
     * and a step that threw has left marks unsummarised and pages noted as rewritten, either of which could hide later
     * changes.
     */
    public void publishEverything() {
        for (ColumnSet columnSet : columnSets().all()) {
            columnSet.forgetRewritten();
        }
        for (Table table : tables()) {
            table.markTail(0, table.size());
            noteStructure(table);
            for (TableColumns tableColumns : table.allTableColumns()) {
                for (int page = 0; page < table.pageCount(); page++) {
                    tableColumns.mergeDirtyRows(page);
                }
            }
        }
        edited = true;
        publish();
    }

    /** The open cursors that hold work for the game's methods. Only {@code ChangeCursors} changes the list. */
    public List<ChangeCursor<?>> workCursors() {
        return workCursors;
    }

    /** Gives back the pages that have stood empty since the last call, and the tables that have for longer. */
    public void trim() {
        idle.tick(tables);
        pages.trim();
    }

    /** Tells the listener of every table, present and future. */
    public void listen(TableListener listener) {
        tables.listen(listener);
    }

    /** Tells the listener of every page, present and future, at least once. A freed page's id may come again. */
    public void listenToPages(Consumer<Page> listener) {
        pages.listen(listener);
    }

    public void stopListening(TableListener listener) {
        tables.stopListening(listener);
    }

    /** Sets a table's number of rows, and marks them all as dirty. The caller then fills them. */
    void resize(Table table, int rows) {
        table.markTail(0, Math.max(table.size(), rows));
        noteStructure(table);
        if (rows == 0 && table.size() > 0) idle.emptied(table);
        table.resize(rows, pages);
    }

    /**
     * Adds rows with undefined values to the end of an archetype's table, or cuts rows off. The caller puts the entity
     * index right.
     */
    public void setRowCount(Archetype archetype, int rows) {
        Table table = tables.reserve(archetype, 0);
        if (rows == table.size()) {
            return;
        }
        table.markTail(Math.min(rows, table.size()), Math.max(rows, table.size()));
        noteStructure(table);
        if (rows > table.size()) {
            table.reserve(rows - table.size(), pages);
            table.append(rows - table.size());
        }
        while (table.size() > rows) {
            int location = table.location(table.size() - 1);
            for (ToggledColumns columns : pageOf(location).toggled()) {
                columns.presence.remove(location);
            }
            table.removeLast(1, pages);
        }
        if (rows == 0) idle.emptied(table);
    }

    /** Marks a row as one that the caller has put another entity in. */
    public void markEntered(Table table, int tableRow) {
        table.structure().add(tableRow);
        noteStructure(table);
    }

    /** Removes the archetypes after the first {@code count}. Their tables' changes must have been published. */
    public void keepFirstArchetypes(int count) {
        tables.keepFirst(count);
    }

    TableIndex tableIndex() {
        return tables;
    }

    public Arena arena() {
        return pages.arena();
    }

    /** Makes room in the index for more entities with the first {@code count} of these types, or refuses. */
    public void reserveEntities(int[] types, int count, int more) {
        entities.checkSpace(more);
        if (!entities.hasSpace(more)) {
            // First, so that a hopeless spawn does not grow the index.
            arena().checkLimit("The spawn", (long) more * Table.rowSize(columnSets(), Arrays.copyOf(types, count)));
            entities.reserve(more);
        }
    }

    public Table reserveInTable(int[] types, int count, int rows) {
        return tables.findAndReserve(types, count, rows);
    }

    /** The archetype of the first {@code count} of these types. If it is new, the store does not keep it. */
    public Archetype peekArchetype(int[] types, int count) {
        return tables.findOrMake(types, count);
    }

    public void freeSparePages() {
        pages.freeSparePages(null);
    }

    public void reserve(Table table, int rows) {
        table.reserve(rows, pages);
    }

    /** Makes room in a page for a toggled component, or refuses. */
    public void reserveToggled(Page page, int type) {
        ColumnSet values = columnSets().values(type);
        if (!values.isIn(page.id())) {
            ColumnSet[] sets = columnSets().of(type);
            pages.makeSpace((long) ToggledColumns.rowSize(sets) * page.capacity(), page.table());
            toggles.ensurePages(page.id() + 1);
            page.addToggled(sets, Objects.requireNonNull(values.presence()), arena());
        }
    }

    /** Like {@link #reserveToggled}, but never refused: for a command that has checked its space, or a destroy. */
    public void forceToggled(Page page, int type) {
        if (!columnSets().values(type).isIn(page.id())) {
            arena().allowOverLimit(true);
            try {
                reserveToggled(page, type);
            } finally {
                arena().allowOverLimit(false);
            }
        }
    }

    void noteToggled() {
        structureVersion++;
        edited = true;
    }

    /** Marks those of the 64 rows around one whose bits are set. */
    void markToggled(Page page, int tableRow, long bits) {
        page.table().structure().includeWord(tableRow, bits);
        noteStructure(page.table());
    }

    void noteStructure(Table table) {
        structureVersion++;
        if (table.structure().queueForPublishing()) {
            edited = true;
            restructured.add(table);
        }
    }
}
