package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ColumnLoader;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.StagedAccessor;
import java.util.Arrays;
import java.util.List;

/**
 * Stages one component parameter: loads its columns from the pages, stores them again, and marks the rows that changed.
 *
 * <p>Until the columns are stored, the page itself is the old copy to compare with. Every changed row is marked as
 * dirty, and sometimes others are too.
 */
final class StagedTerm implements ColumnLoader {
    private static final int ALL_COLUMNS = -1;

    /** Up to this many rows, comparing them all costs no more than a sample. */
    private static final int FEW_ROWS = 8;

    /** Up to this many, comparing one by one beats setting up a vector comparison. */
    private static final int SMALL_PAGE = 32;

    final int position;

    private final ComponentFactory<?> component;
    private final StagedMethod owner;
    private final StagedColumn[] columns;
    private final boolean pair;

    private final Object[] arrays;
    // The columns that are loaded, and those of them that are stored again. Column n has the bit 1 << n, which it
    // shares with every 32nd. An accessor that needs another column asks for all.
    private int readable = ALL_COLUMNS;
    private int writable = ALL_COLUMNS;
    private StagedColumn[] loaded;
    private StagedColumn[] stored;

    private StagedAccessor accessor;
    private boolean armed;

    /** Takes one of its thread's sets of arrays. */
    StagedTerm(int position, ComponentFactory<?> component, StagedMethod owner, int set) {
        this.position = position;
        this.component = component;
        this.owner = owner;
        accessor = (StagedAccessor) component.stagedAccessor(this);
        pair = accessor.stride == StagedAccessor.ROWS;
        // For each scalar, the room that the columns take in its array.
        int[] lengths = new int[Scalar.values().length];
        columns = new StagedColumn[component.columns().size()];
        for (int number = 0; number < columns.length; number++) {
            columns[number] = new StagedColumn(component.columns().get(number), lengths, accessor.stride);
        }
        loaded = columns;
        stored = columns;
        arrays = owner.buffers.arrays(set, lengths);
        accessor.bind(arrays);
        for (StagedColumn column : columns) {
            column.bind(arrays);
        }
    }

    StagedAccessor accessor() {
        return accessor;
    }

    /** Lets the accessor at the columns that are staged. */
    void arm() {
        armed = true;
        accessor.readable = readable;
        accessor.writable = writable;
    }

    void expire() {
        armed = false;
        accessor.readable = 0;
        accessor.writable = 0;
    }

    void renewAccessor() {
        expire();
        accessor = (StagedAccessor) component.stagedAccessor(this);
        accessor.bind(arrays);
        arm();
    }

    /** Leaves out the columns that the method's own code seems not to use. Call it between blocks. */
    void narrow(MethodDescriptor method) {
        String name = method.name().substring(method.name().lastIndexOf('.') + 1);
        List<AccessorCalls.Invoked> calls =
                columns.length > 1 ? AccessorCalls.on(method.owner(), name, position) : null;
        if (calls == null) {
            return;
        }
        int read = 0;
        int written = 0;
        for (AccessorCalls.Invoked call : calls) {
            int reached = reachedBy(call.name(), component.columns());
            read |= reached;
            if (call.descriptor().endsWith(")V") || call.descriptor().endsWith("Writer;")) {
                written |= reached;
            }
        }
        // Other simulations share this, so a full heap must not leave it storing a column that it has not loaded.
        StagedColumn[] toLoad = pick(read);
        stored = pick(written);
        loaded = toLoad;
        readable = read;
        writable = written;
        arm();
    }

    /** The columns of the field that an accessor's method is named after. Any other method reaches them all. */
    private static int reachedBy(String method, List<Column> columns) {
        int reached = 0;
        for (int number = 0; number < columns.size(); number++) {
            String path = columns.get(number).name();
            int end = 0;
            while (end < path.length() && path.charAt(end) != '.' && path.charAt(end) != '[') {
                end++;
            }
            String field = path.substring(0, end);
            if (method.equals(field) || method.equals(field.concat("Length"))) {
                reached |= 1 << number;
            }
        }
        return reached == 0 ? ALL_COLUMNS : reached;
    }

    /** Undoes {@link #narrow} within a block, for now and from now on. */
    @Override
    public void loadAll(StagedAccessor asking) {
        load(owner.columnSetFor(position, armed && asking == accessor), pick(~readable), owner.buffers.selection);
        readable = ALL_COLUMNS;
        writable = ALL_COLUMNS;
        loaded = columns;
        stored = columns;
        arm();
    }

    private StagedColumn[] pick(int bits) {
        StagedColumn[] picked = new StagedColumn[columns.length];
        int count = 0;
        for (int number = 0; number < columns.length; number++) {
            if ((bits & (1 << number)) != 0) {
                picked[count++] = columns[number];
            }
        }
        return Arrays.copyOf(picked, count);
    }

    void loadSingleton(ColumnSet columnSet) {
        for (StagedColumn staged : columns) {
            staged.load(columnSet.placeOf(Store.SINGLETONS), 0, 1);
        }
    }

    void load(ColumnSet columnSet, RowSelection selection) {
        load(columnSet, loaded, selection);
    }

    private void load(ColumnSet columnSet, StagedColumn[] wanted, RowSelection selection) {
        if (!selection.isGathered()) {
            if (pair && wanted.length == 2) {
                if (isOneCopy(columnSet, selection)) wanted[0].copyPair(columnSet.placeIn(selection.pageId(0)), true);
                else wanted[0].loadPairs(columnSet, selection);
                return;
            }
            selection.findPlaces(columnSet);
            for (StagedColumn staged : wanted) {
                staged.load(selection);
            }
        } else if (wanted.length > 0) {
            selection.cells.load(columnSet, wanted);
        }
    }

    /**
     * Stores the selection's rows, and marks those that changed.
     *
     * @param spares for each scalar, an array with room for one column
     */
    void store(Store store, ColumnSet columnSet, AwakeRows awake, Object[] spares, int tickNumber) {
        RowSelection selection = owner.buffers.selection;
        if (!selection.isGathered()) {
            storePages(store, columnSet, selection, spares, tickNumber);
            return;
        }
        TableColumns marks = selection.page(store, 0).tableColumns(columnSet.id());
        if (marks == null) return;
        if (selection.canBePending() && !marks.isShared()) {
            // Marks would only wake the system itself, so the rows stay awake instead.
            selection.cells.store(columnSet, stored, awake.flags);
            awake.any = true;
        } else {
            selection.cells.store(columnSet, stored, selection.changed);
            selection.addFlagged(selection.changed, marks);
            Arrays.fill(selection.changed, 0, selection.rows(), (byte) 0);
        }
    }

    /** Each loop does one thing for all pages, which is several times faster for many small ones. */
    private void storePages(Store store, ColumnSet columnSet, RowSelection selection, Object[] spares, int tickNumber) {
        selection.findPlaces(columnSet);
        long whole = 0;
        for (int entry = 0; entry < selection.pages(); ) {
            if (isStoredWhole(store, columnSet, selection, entry, spares, tickNumber)) {
                columnSet.noteRewritten(selection.pageId(entry), selection.start(entry + 1) - selection.start(entry));
                // After such a page, one changed row of a small page is sample enough.
                int end = stored[0].noteChanging(
                        columnSet, selection, entry + 1, FEW_ROWS, SMALL_PAGE, tickNumber & (FEW_ROWS - 1));
                whole |= -1L >>> (entry - end) << entry;
                entry = end;
            } else {
                entry++;
            }
        }
        if (whole != 0 && pair && stored.length == 2) {
            if (isOneCopy(columnSet, selection)) stored[0].copyPair(selection.places[0], false);
            else stored[0].storePairs(selection, whole);
            return;
        }
        for (int i = 0; whole != 0 && i < stored.length; i++) {
            stored[i].store(selection, whole);
        }
    }

    /** Whether the selection is a full page, in which a pair's columns follow each other with no gap. */
    private static boolean isOneCopy(ColumnSet columnSet, RowSelection selection) {
        return selection.start(1) == Page.ROWS && columnSet.isIn(selection.pageId(0));
    }

    /** Whether a page has changed in too many rows to find them. If not, this stores and marks those. */
    private boolean isStoredWhole(
            Store store, ColumnSet columnSet, RowSelection selection, int entry, Object[] spares, int tickNumber) {
        long place = selection.places[entry];
        int first = selection.start(entry);
        int rows = selection.start(entry + 1) - first;
        return place != 0
                && ((rows > FEW_ROWS && manySeemChanged(place, first, rows, tickNumber))
                        || !storeFew(selection.page(store, entry), columnSet, place, first, rows, spares));
    }

    /** Exact marks cost many times the loop, so they are taken only if a sample finds few changes. */
    private boolean manySeemChanged(long place, int first, int rows, int tickNumber) {
        for (StagedColumn staged : stored) {
            if (staged.sampleDiffers(place, first, rows, tickNumber)) {
                return true;
            }
        }
        return false;
    }

    /** Stores and marks just what changed, unless that turns out to be too much for a reader to gather. */
    private boolean storeFew(Page page, ColumnSet columnSet, long place, int first, int rows, Object[] spares) {
        if (rows <= SMALL_PAGE) {
            long changed = 0;
            for (StagedColumn staged : stored) {
                changed |= staged.storeSmall(place, first, rows);
            }
            if (Long.bitCount(changed) == rows) {
                columnSet.noteRewritten(page.id(), rows);
            } else if (changed != 0) {
                columnSet.marksIn(page.id()).addWordUnsummarised(page.tableRow(0), changed);
            }
            return true;
        }
        for (StagedColumn staged : stored) {
            if (!staged.storeFew(place, first, rows, spares, columnSet.marksIn(page.id()), page.tableRow(0))) {
                // The page will count as rewritten, and such a page has no marks until it is merged.
                columnSet.marksIn(page.id()).removePageUnsummarised(page.index());
                return false;
            }
        }
        return true;
    }
}
