package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ColumnLoader;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.StagedAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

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

    private final Term term;
    private final RowBlock block;
    private final ColumnSet columnSet;
    private final StagedColumn[] columns;
    private final boolean pair;

    // For each scalar, the room that the columns take in its array.
    private final int[] lengths = new int[Scalar.values().length];

    // The columns that are loaded, and those of them that are stored again. Column n has the bit 1 << n, which it
    // shares with every 32nd. An accessor that needs another column asks for all.
    private int readable = ALL_COLUMNS;
    private int writable = ALL_COLUMNS;
    private StagedColumn[] loaded;
    private StagedColumn[] stored;

    private Object[] arrays = {};
    private StagedAccessor accessor;
    private boolean armed;

    StagedTerm(Term term, RowBlock block) {
        this.term = term;
        this.block = block;
        columnSet = term.columnSet();
        Column[] layout = columnSet.columns();
        accessor = (StagedAccessor) term.access().component().stagedAccessor(this);
        pair = accessor.stride == StagedAccessor.ROWS;
        columns = new StagedColumn[layout.length];
        for (int number = 0; number < layout.length; number++) {
            columns[number] = new StagedColumn(layout[number], lengths, accessor.stride);
        }
        loaded = columns;
        stored = columns;
    }

    int position() {
        return term.position();
    }

    StagedAccessor accessor() {
        return accessor;
    }

    /** Takes one of a thread's sets of arrays. */
    void bind(StagingBuffers buffers, int set) {
        arrays = buffers.arrays(set, lengths);
        accessor.bind(arrays);
        for (StagedColumn column : columns) {
            column.bind(arrays);
        }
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
        accessor = (StagedAccessor) term.access().component().stagedAccessor(this);
        accessor.bind(arrays);
        arm();
    }

    boolean isAt(int location) {
        return columnSet.isAt(location);
    }

    boolean isIn(int pageId) {
        return columnSet.isIn(pageId);
    }

    boolean isSingleton() {
        return !term.access().own();
    }

    /** Leaves out the columns that the method's own code seems not to use. Call it between blocks. */
    void narrow(MethodDescriptor method) {
        String name = method.name().substring(method.name().lastIndexOf('.') + 1);
        List<AccessorCalls.Invoked> calls =
                columns.length > 1 ? AccessorCalls.on(method.owner(), name, term.position()) : null;
        if (calls == null) {
            return;
        }
        readable = 0;
        writable = 0;
        for (AccessorCalls.Invoked call : calls) {
            int reached = reachedBy(call.name(), columnSet.columns());
            readable |= reached;
            if (call.descriptor().endsWith(")V") || call.descriptor().endsWith("Writer;")) {
                writable |= reached;
            }
        }
        loaded = pick(readable);
        stored = pick(writable);
        arm();
    }

    /** The columns of the field that an accessor's method is named after. Any other method reaches them all. */
    private static int reachedBy(String method, Column[] columns) {
        int reached = 0;
        for (int number = 0; number < columns.length; number++) {
            String path = columns[number].name();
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
        load(pick(~readable), block.selectionFor(armed && asking == accessor));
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

    void loadSingleton() {
        for (StagedColumn staged : columns) {
            staged.load(columnSet.placeOf(Store.SINGLETONS), 0, 1);
        }
    }

    void load(RowSelection selection) {
        load(loaded, selection);
    }

    private void load(StagedColumn[] wanted, RowSelection selection) {
        if (!selection.isGathered()) {
            selection.findPlaces(columnSet);
            if (isOneCopy(wanted, selection)) {
                wanted[0].copyPair(selection.places[0], true);
                return;
            }
            for (StagedColumn staged : wanted) {
                staged.load(selection);
            }
        } else if (wanted.length > 0) {
            long place = selection.findCells(columnSet);
            for (int i = 0; place != 0 && i < wanted.length; i++) {
                wanted[i].gather(selection, place);
            }
        }
    }

    /**
     * Stores the selection's rows, and marks those that changed.
     *
     * @param spares for each scalar, an array with room for one column
     */
    void store(Store store, RowSelection selection, Object[] spares, int tickNumber) {
        if (!selection.isGathered()) {
            storePages(store, selection, spares, tickNumber);
            return;
        }
        long place = selection.findCells(columnSet);
        if (place != 0) {
            for (StagedColumn staged : stored) {
                staged.scatter(selection, place);
            }
            selection.markChanged(marksIn(selection.page(store, 0)));
        }
    }

    /** Each loop does one thing for all pages, which is several times faster for many small ones. */
    private void storePages(Store store, RowSelection selection, Object[] spares, int tickNumber) {
        selection.findPlaces(columnSet);
        long whole = 0;
        for (int entry = 0; entry < selection.pages(); entry++) {
            long place = selection.places[entry];
            int first = selection.start(entry);
            int rows = selection.start(entry + 1) - first;
            if (place == 0) continue;
            if (goesOnChanging(whole, entry, place, first, rows, tickNumber)
                    || (rows > FEW_ROWS && manySeemChanged(place, first, rows, tickNumber))
                    || !storeFew(selection.page(store, entry), place, first, rows, spares)) {
                whole |= 1L << entry;
                columnSet.noteRewritten(selection.pageId(entry));
            }
        }
        if (whole != 0 && isOneCopy(stored, selection)) {
            stored[0].copyPair(selection.places[0], false);
            return;
        }
        for (int i = 0; whole != 0 && i < stored.length; i++) {
            stored[i].store(selection, whole);
        }
    }

    private boolean isOneCopy(StagedColumn[] some, RowSelection selection) {
        return pair && some.length == 2 && selection.start(1) == Page.ROWS && selection.places[0] != 0;
    }

    private RowSet marksIn(Page page) {
        return Objects.requireNonNull(page.tableColumns(columnSet.id()));
    }

    /** After a page that is stored whole, one changed row of a small page is sample enough. */
    private boolean goesOnChanging(long whole, int entry, long place, int first, int rows, int tickNumber) {
        return (whole << 1 >>> entry & 1) != 0
                && rows > FEW_ROWS
                && rows <= SMALL_PAGE
                && stored[0].differsAt(place, first, tickNumber & (FEW_ROWS - 1));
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
    private boolean storeFew(Page page, long place, int first, int rows, Object[] spares) {
        if (rows <= SMALL_PAGE) {
            long changed = 0;
            for (StagedColumn staged : stored) {
                changed |= staged.storeSmall(place, first, rows);
            }
            if (changed != 0) marksIn(page).addWordUnsummarised(page.tableRow(0), changed);
            return true;
        }
        for (StagedColumn staged : stored) {
            if (!staged.storeFew(place, first, rows, spares, marksIn(page), page.tableRow(0))) {
                return false;
            }
        }
        return true;
    }
}
