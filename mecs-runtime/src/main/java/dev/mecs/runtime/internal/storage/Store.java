package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
    private long structureVersion;
    private boolean edited;

    public Store(ColumnSets columnSets, Arena arena) {
        typeRegistry = columnSets.typeRegistry();
        entities = new EntityIndex(Integer.MAX_VALUE, columnSets.typeRegistry().isView());
        pages = new PageDirectory(arena);
        tables = new TableIndex(columnSets, pages);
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

    /** Gives the tables other copies of their values, which start zeroed. Nothing may still follow the old ones. */
    public void replaceCopies(ColumnSets replacement) {
        if (columnSets().hasCopies() || replacement.hasCopies()) {
            edited = true;
            publish();
            structureVersion++;
            tables.replaceCopies(replacement);
        }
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

    /** The tables, in order of creation. Callers do not change the list. */
    public List<Table> tables() {
        return tables.all();
    }

    /** Differs after any row has entered, left or moved. */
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
        if (location < 0) {
            return 0;
        }
        Page page = pageOf(location);
        TableColumns tableColumns = page.tableColumns(columnSet.id());
        return tableColumns == null
                ? 0
                : page.get(tableColumns, Page.rowOf(location), columnSet.columns()[0], 0);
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
            edited = false;
            for (int i = 0; i < restructured.size(); i++) {
                restructured.get(i).publishStructure();
            }
            restructured.clear();
            List<ColumnSet> all = columnSets().all();
            for (int i = 0; i < all.size(); i++) {
                all.get(i).publish();
            }
        }
    }

    /** Gives back the pages that have stood empty since the last call. */
    public void trim() {
        pages.trim();
    }

    /** Tells the listener of every table, present and future. */
    public void listen(TableListener listener) {
        tables.listen(listener);
    }

    void stopListening(TableListener listener) {
        tables.stopListening(listener);
    }

    /** Refuses saved data that would not fit the limits, or else makes room in the entity index for it. */
    public void reserve(StoreData data) {
        StoreData.checkByteOrder();
        long bytes = 0;
        long pageCount = 0;
        for (TableData table : data.tables()) {
            bytes += Table.capacityFor(table.size()) * Table.rowSize(columnSets(), table.types());
            // A table may keep one empty page.
            pageCount += table.chunks().size() + 1;
        }
        arena().checkLimit("The snapshot", bytes);
        PageDirectory.checkCount(pageCount);
        entities.growTo(data.generations().length);
    }

    /**
     * Replaces all tables and rows with valid saved ones, and marks them all as dirty. A table that is in the right
     * place is reused.
     */
    public void restore(StoreData data) {
        edited = true;
        publish();
        List<TableData> saved = data.tables();
        int kept = 1;
        while (kept < Math.min(saved.size(), tables().size())
                && TableIndex.holdsExactly(
                        tables().get(kept),
                        saved.get(kept).types(),
                        saved.get(kept).types().length)) {
            kept++;
        }
        tables.dropTablesFrom(kept);
        int living = 0;
        for (int number = 1; number < saved.size(); number++) {
            living += saved.get(number).size();
        }
        entities.restore(data, living);
        for (TableColumns singleton : tables().get(0).allTableColumns()) {
            pageOf(SINGLETONS).zero(singleton, 0);
        }
        // Until the last table has shrunk, the old and the new rows together may be over the limit.
        arena().allowOverLimit(true);
        try {
            for (int number = 0; number < saved.size(); number++) {
                int[] types = saved.get(number).types();
                load(
                        number < kept ? tables().get(number) : tables.findAndReserve(types, types.length, 0),
                        saved.get(number),
                        data);
            }
        } finally {
            arena().allowOverLimit(false);
        }
        relations.rebuild();
    }

    private void load(Table table, TableData saved, StoreData data) {
        table.structure()
                .addFirstPages(Math.max(table.pageCount(), saved.chunks().size()));
        table.markTail(0, 1);
        noteStructure(table);
        table.resize(saved.size(), pages);
        for (int index = 0; index < table.pageCount(); index++) {
            Page page = table.page(index);
            page.load(saved.chunks().get(index), saved.types());
            if (!table.holdsSingletons()) {
                entities.place(saved.chunks().get(index), page.size(), page.location(0), data.generations());
            }
        }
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

    public void reserve(Table table, int rows) {
        table.reserve(rows, pages);
    }

    /** Makes entities, with undefined values, in a table that has room. It gives the first one's row of the table. */
    public int create(Table table, int count) {
        int first = table.append(count);
        int row = first;
        while (row < first + count) {
            Page page = table.page(row >>> Page.SHIFT);
            for (int end = Math.min(first + count, page.tableRow(0) + Page.ROWS); row < end; row++) {
                page.entitySlot(Page.rowOf(row), entities.create(page.location(Page.rowOf(row))));
            }
        }
        table.markTail(first, first + count);
        noteStructure(table);
        return first;
    }

    /** In a view, makes an entity with the handle that it has in the simulation. Returns its location. */
    public int mirror(Table table, long entity) {
        int row = append(table);
        Page page = table.page(row >>> Page.SHIFT);
        int location = page.location(Page.rowOf(row));
        entities.mirror(entity, location);
        page.entitySlot(Page.rowOf(row), entities.slotOf(entity));
        return location;
    }

    /** Moves a row's entity to a table that has room, with the values that both hold. Gives its new location. */
    public int move(Page from, int row, TableEdge edge) {
        int tableRow = append(edge.target());
        int location = copy(edge, from, row, edge.target().page(tableRow >>> Page.SHIFT), Page.rowOf(tableRow));
        vacate(from, row);
        return location;
    }

    public void delete(Page page, int row) {
        entities.release(page.entitySlot(row));
        vacate(page, row);
    }

    private int append(Table table) {
        int row = table.append(1);
        table.markTail(row, row + 1);
        noteStructure(table);
        return row;
    }

    private void vacate(Page page, int row) {
        Table table = page.table();
        int last = table.size() - 1;
        if (page.tableRow(row) != last) {
            copy(table.within(), table.page(last >>> Page.SHIFT), Page.rowOf(last), page, row);
            table.structure().add(page.tableRow(row));
        }
        table.markTail(last, last + 1);
        noteStructure(table);
        table.removeLast(pages);
    }

    private int copy(TableEdge edge, Page from, int row, Page to, int toRow) {
        edge.copy(from, row, to, toRow);
        int slot = from.entitySlot(row);
        to.entitySlot(toRow, slot);
        entities.relocate(slot, to.location(toRow));
        return to.location(toRow);
    }

    private void noteStructure(Table table) {
        structureVersion++;
        if (table.structure().queueForPublishing()) {
            edited = true;
            restructured.add(table);
        }
    }
}
