package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.Presence;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds, moves, deletes and toggles the rows of a store. A table's last row fills the hole that another leaves.
 *
 * <p>Systems issue commands in table order, so many in a row often do the same to the entities of one table. The
 * methods for such a <i>run</i> take as many as need nothing special, with the result that one at a time would have.
 * They look at the tables once, and then copy column by column.
 */
public final class RowMover {
    /** Hears of a row just before an entity enters or leaves it, or its entity gains or loses a toggled component. */
    public interface Listener {
        /** A row that an entity is about to enter lies past the table's end. */
        void changing(Table table, int tableRow);
    }

    private final Store store;
    private final EntityIndex entities;
    private final PageDirectory pages;
    private final IdleTables idle;
    private final LocationMarks toggles;
    private @Nullable Listener listener;

    // Made for the first run, which a small game may never have.
    private TableEdge.@Nullable Holes holes;

    RowMover(Store store, PageDirectory pages, IdleTables idle, LocationMarks toggles) {
        this.store = store;
        entities = store.entities();
        this.pages = pages;
        this.idle = idle;
        this.toggles = toggles;
    }

    /** Tells one listener, or none, of each row that is about to change. */
    public void listen(@Nullable Listener newListener) {
        listener = newListener;
    }

    /** Makes entities, with undefined values, in a table that has room. It gives the first one's row of the table. */
    public int create(Table table, int count) {
        int first = append(table, count);
        int row = first;
        while (row < first + count) {
            Page page = table.page(row >>> Page.SHIFT);
            for (int end = Math.min(first + count, page.tableRow(0) + Page.ROWS); row < end; row++) {
                page.entitySlot(Page.rowOf(row), entities.create(page.location(Page.rowOf(row))));
            }
        }
        return first;
    }

    /** In a view, makes an entity with the handle that it has in the simulation. Returns its location. */
    public int mirror(Table table, long entity) {
        int row = append(table, 1);
        Page page = table.page(row >>> Page.SHIFT);
        int location = page.location(Page.rowOf(row));
        entities.mirror(entity, location);
        page.entitySlot(Page.rowOf(row), entities.slotOf(entity));
        return location;
    }

    /** Moves a row's entity to a table that has room, with the values that both hold. Gives its new location. */
    public int move(Page from, int row, TableEdge edge) {
        beforeVacating(from, row);
        int tableRow = append(edge.target(), 1);
        int location = copy(edge, from, row, edge.target().page(tableRow >>> Page.SHIFT), Page.rowOf(tableRow));
        vacate(from, row);
        return location;
    }

    public void delete(Page page, int row) {
        beforeVacating(page, row);
        entities.release(page.entitySlot(row));
        for (ToggledColumns columns : page.toggled()) {
            columns.presence.remove(page.location(row));
        }
        vacate(page, row);
    }

    /** Gives a row a toggled component that its page has room for, with undefined values, or takes it away. */
    public void toggle(int location, ColumnSet values, boolean present) {
        if (listener != null) {
            Page page = store.pageOf(location);
            listener.changing(page.table(), page.tableRow(Page.rowOf(location)));
        }
        Presence presence = Objects.requireNonNull(values.presence());
        if (present) presence.add(location);
        else presence.remove(location);
        toggles.add(location);
        store.noteToggled();
    }

    /**
     * Takes up to {@code limit} evenly spaced commands that add a toggled component, with their values, or remove it.
     * It gives how many it took.
     */
    public int toggleRun(ColumnSet values, boolean present, FrameRef first, int limit) {
        Presence presence = Objects.requireNonNull(values.presence());
        byte[] frames = first.buffer().array();
        int stride = first.end() - first.position();
        int most = listener == null ? limit : 0;
        int count = 0;
        int record = first.recordStart();
        int location = entities.locate(LittleEndian.getLong(frames, record - Long.BYTES));
        // Each round takes the commands for one word of 64 rows, whose bits so stay in a register.
        while (count < most && location >= 0 && values.isIn(location >>> Page.SHIFT)) {
            int around = location;
            long allowed = present ? ~presence.word(around) : presence.word(around);
            long changed = 0;
            while ((location ^ around) >>> 6 == 0 && ((allowed ^ changed) >>> location & 1) != 0) {
                changed |= 1L << location;
                if (present) values.initialise(location, frames, record);
                record += stride;
                location = ++count < most ? entities.locate(LittleEndian.getLong(frames, record - Long.BYTES)) : -1;
            }
            if (changed == 0) break;
            presence.flip(around, changed);
            toggles.add(around, changed);
        }
        if (count > 0) store.noteToggled();
        return count;
    }

    /**
     * Takes up to {@code limit} evenly spaced commands that move entities of one table along an edge, and gives how
     * many it took. They are then the last rows of the target, all in one page.
     */
    public int moveRun(Page from, TableEdge edge, FrameRef first, int limit) {
        Table target = edge.target();
        int most = Math.min(limit, target.roomInPage());
        if (most == 0) {
            return 0;
        }
        Page to = target.page(target.size() >>> Page.SHIFT);
        int count = takeRun(from, edge, first, most, to, Page.rowOf(target.size()));
        if (count > 0) {
            target.reserve(count, pages);
            append(target, count);
        }
        return count;
    }

    /** The same for commands that destroy entities of one table. It stops at one that others link to. */
    public int deleteRun(Page from, FrameRef first, int limit) {
        return takeRun(from, from.table().within(), first, limit, null, 0);
    }

    /**
     * The rows that fill the holes are in one page, and the holes have one anchor, so the JIT finds their memory once
     * for the run.
     */
    private int takeRun(Page from, TableEdge edge, FrameRef first, int limit, @Nullable Page to, int toRow) {
        Table table = from.table();
        Page last = table.page((table.size() - 1) >>> Page.SHIFT);
        if (listener != null || last.toggled().length > 0) {
            return 0;
        }
        if (holes == null) holes = new TableEdge.Holes();
        TableEdge.Holes run = holes;
        run.anchor = from.address();
        int most = Math.min(Math.min(limit, last.size()), TableEdge.Holes.MOST);
        int count = vacateRun(run, last, first, most, to, toRow);
        if (count > 0) {
            edge.copyRun(run, count, last, to, toRow);
            removeLast(table, count);
        }
        return count;
    }

    /** Puts the entity index right for a run, and lists its holes. */
    private int vacateRun(TableEdge.Holes run, Page last, FrameRef first, int most, @Nullable Page to, int toRow) {
        byte[] frames = first.buffer().array();
        int stride = first.end() - first.position();
        int operand = first.recordStart() - Long.BYTES;
        Table table = last.table();
        long anchor = run.anchor;
        // The slots move later, like any column, so that this loop touches no off-heap memory.
        int[] slots = run.slots;
        int tail = last.size() - most;
        int tailLocation = last.location(tail);
        Memory.toArray(last.address() + (long) tail * Integer.BYTES, slots, 0, most);

        // Of the last hole's page, which the next is mostly in too.
        int pageId = -1;
        long address = 0;
        int firstRow = 0;

        int count = 0;
        for (; count < most; count++) {
            long entity = LittleEndian.getLong(frames, operand + count * stride);
            int hole = entities.locate(entity);
            int slot = entities.slotOf(entity);
            if (hole < 0 || (to == null && store.relations().hasHolders(slot))) break;
            if (hole >>> Page.SHIFT != pageId) {
                Page page = store.pageOf(hole);
                if (page.table() != table || page.toggled().length > 0) break;
                if (!Memory.isAnchor(anchor, page.address())) break;
                pageId = page.id();
                address = page.address();
                firstRow = page.tableRow(0);
            }
            long cell = address + (long) Page.rowOf(hole) * Integer.BYTES;
            // If the hole is the last row it fills itself, which releasing or relocating the slot overrules.
            int filler = slots[most - 1 - count];
            int inTail = hole - tailLocation;
            if (inTail >= 0 && inTail < most) slots[inTail] = filler;
            entities.relocate(filler, hole);
            if (to == null) entities.release(slot);
            else entities.relocate(slot, to.location(toRow + count));
            table.structure().add(firstRow + Page.rowOf(hole));
            run.note(count, cell, Page.rowOf(hole));
        }
        return count;
    }

    private int append(Table table, int count) {
        for (int i = 0; listener != null && i < count; i++) {
            listener.changing(table, table.size() + i);
        }
        int first = table.append(count);
        table.markTail(first, first + count);
        store.noteStructure(table);
        return first;
    }

    private void beforeVacating(Page page, int row) {
        if (listener != null) {
            listener.changing(page.table(), page.tableRow(row));
            listener.changing(page.table(), page.table().size() - 1);
        }
    }

    private void vacate(Page page, int row) {
        Table table = page.table();
        int last = table.size() - 1;
        if (page.tableRow(row) != last) {
            copy(table.within(), table.page(last >>> Page.SHIFT), Page.rowOf(last), page, row);
            table.structure().add(page.tableRow(row));
        }
        removeLast(table, 1);
    }

    private void removeLast(Table table, int count) {
        table.markTail(table.size() - count, table.size());
        store.noteStructure(table);
        table.removeLast(count, pages);
        if (table.size() == 0) idle.emptied(table);
    }

    private int copy(TableEdge edge, Page from, int row, Page to, int toRow) {
        edge.copy(from, row, to, toRow);
        if (from.toggled().length > 0) {
            moveToggled(from, row, to, toRow);
        }
        place(from.entitySlot(row), to, toRow);
        return to.location(toRow);
    }

    private void place(int slot, Page page, int row) {
        page.entitySlot(row, slot);
        entities.relocate(slot, page.location(row));
    }

    private void moveToggled(Page from, int row, Page to, int toRow) {
        for (ToggledColumns columns : from.toggled()) {
            if (columns.presence.has(from.location(row))) {
                store.forceToggled(to, columns.type);
                columns.copy(from.location(row), to.location(toRow));
                columns.presence.remove(from.location(row));
                columns.presence.add(to.location(toRow));
            }
        }
    }
}
