package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of one simulation. It keeps tables dense and the entity index true, and marks every row that an entity
 * enters, leaves or moves to. {@link Editor} builds the operations that users see on it.
 */
public final class Store {
    /** The location of the singletons' row, which is the first that any store makes. */
    public static final int SINGLETONS = 0;

    private final Layers layers;
    private final EntityIndex entities;
    private final PageDirectory pages;
    private final Tables tables;
    private final List<Table> restructured = new ArrayList<>();
    private final Layer childOf;
    private long structureVersion;
    private boolean edited;

    public Store(Layers layers, Arena arena) {
        this.layers = layers;
        entities = new EntityIndex(Integer.MAX_VALUE, layers.catalog().isView());
        pages = new PageDirectory(arena);
        tables = new Tables(layers, pages);
        Catalog catalog = layers.catalog();
        childOf = layers.values(catalog.component(ChildOf.class));
        int[] singletons = new int[catalog.size()];
        int count = 0;
        for (int type = 0; type < catalog.size(); type++) {
            if (catalog.factory(type) instanceof ComponentFactory<?> component && component.singleton()) {
                singletons[count++] = type;
            }
        }
        Table table = tables.addSingletons(Arrays.copyOf(singletons, count));
        Page page = table.page(table.append(1));
        page.entitySlot(0, 0);
        for (Segment segment : table.segments()) {
            page.zero(segment, 0);
        }
    }

    public Layers layers() {
        return layers;
    }

    public Catalog catalog() {
        return layers.catalog();
    }

    public EntityIndex entities() {
        return entities;
    }

    public Page pageOf(int location) {
        return pages.pageOf(location);
    }

    /** The handle of the entity in a row. The singletons' row has {@code Entity.NONE}. */
    public long entityAt(Page page, int row) {
        return page.table().holdsSingletons() ? 0 : entities.handle(page.entitySlot(row));
    }

    long entityAt(Table table, int tableRow) {
        return entityAt(table.page(tableRow >>> Page.SHIFT), Page.rowOf(tableRow));
    }

    /** The tables, in order of creation. Callers do not change the list. */
    public List<Table> tables() {
        return tables.all();
    }

    /** Differs after any row has entered, left or moved. */
    long structureVersion() {
        return structureVersion;
    }

    public Layer childOf() {
        return childOf;
    }

    /** The entity's parent, or 0 if it has none or is dead. */
    public long parentOf(long entity) {
        return firstCell(entity, childOf);
    }

    /** The value of a component that has one field, or 0 if the entity is dead or lacks it. */
    public long firstCell(long entity, Layer layer) {
        int location = entities.locate(entity);
        if (location < 0) {
            return 0;
        }
        Page page = pageOf(location);
        Segment segment = page.segment(layer.id());
        return segment == null ? 0 : page.get(segment, Page.rowOf(location), layer.columns()[0], 0);
    }

    /** Says that values may have been written by something that will not publish them itself. */
    public void noteEdit() {
        edited = true;
    }

    /** Tells the watchers of everything that has changed. */
    public void publish() {
        if (edited) {
            edited = false;
            for (int i = 0; i < restructured.size(); i++) {
                restructured.get(i).publishStructure();
            }
            restructured.clear();
            List<Layer> all = layers.all();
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
    void listen(TableListener listener) {
        tables.listen(listener);
    }

    void stopListening(TableListener listener) {
        tables.stopListening(listener);
    }

    /** Refuses an image that would not fit the limits, or makes room in the index for it. */
    void reserve(StoreImage image) {
        StoreImage.checkByteOrder();
        long bytes = 0;
        long pageCount = 0;
        for (TableImage table : image.tables()) {
            bytes += Table.capacityFor(table.size()) * Table.rowSize(layers, table.types());
            // A table may keep one empty page.
            pageCount += table.chunks().size() + 1;
        }
        arena().checkLimit("The snapshot", bytes);
        PageDirectory.checkCount(pageCount);
        entities.growTo(image.generations().length);
    }

    /** Takes a valid image's tables and rows, and marks them all. Tables that are in the right place are reused. */
    void restore(StoreImage image) {
        edited = true;
        publish();
        List<TableImage> saved = image.tables();
        int kept = 1;
        while (kept < Math.min(saved.size(), tables().size())
                && Tables.holdsExactly(
                        tables().get(kept),
                        saved.get(kept).types(),
                        saved.get(kept).types().length)) {
            kept++;
        }
        tables.keepOnly(kept);
        int living = 0;
        for (int number = 1; number < saved.size(); number++) {
            living += saved.get(number).size();
        }
        entities.restore(image, living);
        for (Segment singleton : tables().get(0).segments()) {
            pageOf(SINGLETONS).zero(singleton, 0);
        }
        // Until the last table has shrunk, the old and the new rows together may be over the limit.
        arena().allowOverdraft(true);
        try {
            for (int number = 0; number < saved.size(); number++) {
                int[] types = saved.get(number).types();
                load(
                        number < kept ? tables().get(number) : tables.withRoom(types, types.length, 0),
                        saved.get(number),
                        image);
            }
        } finally {
            arena().allowOverdraft(false);
        }
    }

    private void load(Table table, TableImage saved, StoreImage image) {
        table.structure()
                .rows()
                .addFirstPages(Math.max(table.pageCount(), saved.chunks().size()));
        table.markTail(0, 1);
        noteStructure(table);
        table.resize(saved.size(), pages);
        for (int index = 0; index < table.pageCount(); index++) {
            Page page = table.page(index);
            page.load(saved.chunks().get(index), saved.types());
            if (!table.holdsSingletons()) {
                entities.place(saved.chunks().get(index), page.size(), page.location(0), image.generations());
            }
        }
    }

    Arena arena() {
        return pages.arena();
    }

    /** Makes room in the index for more entities with the first {@code count} of these types, or refuses. */
    void reserveEntities(int[] types, int count, int more) {
        entities.checkRoom(more);
        if (!entities.hasRoom(more)) {
            // First, so that a hopeless spawn does not grow the index.
            arena().checkLimit("The spawn", (long) more * Table.rowSize(layers, Arrays.copyOf(types, count)));
            entities.reserve(more);
        }
    }

    Table tableWithRoom(int[] types, int count, int rows) {
        return tables.withRoom(types, count, rows);
    }

    void reserve(Table table, int rows) {
        table.reserve(rows, pages);
    }

    /** Makes entities, with undefined values, in a table that has room. It gives the first one's row of the table. */
    int create(Table table, int count) {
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

    /** Like {@link #create}, for a simulation's entity in a view. It gives the location. */
    int mirror(Table table, long entity) {
        int row = append(table);
        Page page = table.page(row >>> Page.SHIFT);
        int location = page.location(Page.rowOf(row));
        entities.mirror(entity, location);
        page.entitySlot(Page.rowOf(row), entities.slotOf(entity));
        return location;
    }

    /** Moves a row's entity to a table that has room, with the values that both hold. Gives its new location. */
    int move(Page from, int row, Passage passage) {
        int tableRow = append(passage.target());
        int location = copy(passage, from, row, passage.target().page(tableRow >>> Page.SHIFT), Page.rowOf(tableRow));
        vacate(from, row);
        return location;
    }

    void delete(Page page, int row) {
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
            table.structure().rows().add(page.tableRow(row));
        }
        table.markTail(last, last + 1);
        noteStructure(table);
        table.removeLast(pages);
    }

    private int copy(Passage passage, Page from, int row, Page to, int toRow) {
        passage.copy(from, row, to, toRow);
        int slot = from.entitySlot(row);
        to.entitySlot(toRow, slot);
        entities.relocate(slot, to.location(toRow));
        return to.location(toRow);
    }

    private void noteStructure(Table table) {
        structureVersion++;
        if (table.structure().startWaiting()) {
            edited = true;
            restructured.add(table);
        }
    }
}
