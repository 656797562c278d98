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
        Page page = pageOf(table.append());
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

    /** The tables, in order of creation. Callers do not change the list. */
    public List<Table> tables() {
        return tables.all();
    }

    /** Differs after any row has entered, left or moved. */
    public long structureVersion() {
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
                restructured.get(i).structure().flush(true);
            }
            restructured.clear();
            List<Layer> all = layers.all();
            for (int i = 0; i < all.size(); i++) {
                all.get(i).publish();
            }
        }
    }

    /** Tells the listener of every table, present and future. */
    void listen(TableListener listener) {
        tables.listen(listener);
    }

    void stopListening(TableListener listener) {
        tables.stopListening(listener);
    }

    /** Refuses an image that would not fit the limits. */
    void checkRoom(StoreImage image) {
        StoreImage.checkByteOrder();
        long bytes = 0;
        long pageCount = 0;
        for (TableImage table : image.tables()) {
            bytes += Table.capacityFor(table.size()) * Table.rowSize(layers, table.types());
            // A table may keep one empty page.
            pageCount += table.chunks().size() + 1;
        }
        arena().checkLimit(bytes);
        PageDirectory.checkCount(pageCount);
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
        markStructure(table, 0);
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

    Table tableWithRoom(int[] types, int count, int rows) {
        return tables.withRoom(types, count, rows);
    }

    /** Makes an entity, with undefined values, in a table that has room. */
    long create(Table table) {
        int location = table.append();
        long entity = entities.create(location);
        enter(location, entities.slotOf(entity));
        return entity;
    }

    /** Like {@link #create}, for a simulation's entity in a view. It gives the location. */
    int mirror(Table table, long entity) {
        int location = table.append();
        entities.mirror(entity, location);
        enter(location, entities.slotOf(entity));
        return location;
    }

    /** Moves an entity to a table that has room, with the values that both tables hold. Gives its new location. */
    int move(int location, Table table) {
        Page from = pageOf(location);
        int target = table.append();
        copy(from, Page.rowOf(location), target);
        vacate(from, Page.rowOf(location));
        return target;
    }

    void delete(int location) {
        Page page = pageOf(location);
        entities.release(page.entitySlot(Page.rowOf(location)));
        vacate(page, Page.rowOf(location));
    }

    private void vacate(Page page, int row) {
        Table table = page.table();
        int last = table.size() - 1;
        if (page.tableRow(row) != last) {
            copy(table.page(last >>> Page.SHIFT), Page.rowOf(last), page.location(row));
        }
        markStructure(table, last);
        table.removeLast(pages);
    }

    private void copy(Page from, int row, int target) {
        Page to = pageOf(target);
        for (Segment segment : from.table().segments()) {
            Segment targetSegment = to.segment(segment.layer().id());
            if (targetSegment != null) {
                from.copyRow(segment, row, to, targetSegment, Page.rowOf(target));
            }
        }
        int index = from.entitySlot(row);
        entities.relocate(index, target);
        enter(target, index);
    }

    private void enter(int location, int slot) {
        Page page = pageOf(location);
        page.entitySlot(Page.rowOf(location), slot);
        markStructure(page.table(), page.tableRow(Page.rowOf(location)));
    }

    private void markStructure(Table table, int tableRow) {
        structureVersion++;
        edited = true;
        table.structure().rows().add(tableRow);
        if (table.structure().startWaiting()) {
            restructured.add(table);
        }
    }
}
