package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.DirtyRows;
import dev.mecs.runtime.internal.memory.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one {@link Archetype}, in pages of up to 512 rows. Each may have toggled components besides.
 *
 * <p>Rows are dense, so every page but the last is full. The first page starts small and doubles while it is the only
 * one, so that small simulations stay small.
 */
public final class Table {
    /** The most bytes that one entity's components, with their copies, may take. It keeps page offsets in an int. */
    private static final int MAX_ROW_SIZE = 1 << 19;

    private static final TableEdge[] NO_EDGES = {};

    private final int number;
    private final int[] types;
    private final ColumnSets columnSets;
    private final TableColumns[] inlineColumns;
    private final TableColumns[] allTableColumns;
    private final @Nullable TableColumns[] allTableColumnsByColumnSet;
    private final int rowSize;
    private final DirtyRows structure = new DirtyRows();
    private final TableEdge within;
    private TableEdge[] edges = NO_EDGES;
    private int lastEdge;
    private Page[] pages = new Page[1];
    // Of each page, so that a loop over scattered rows need not visit the objects.
    private int[] pageIds = new int[1];
    private long[] addresses = new long[1];
    private int pagesHeld;
    private int capacity;
    private int size;

    // The rows at the end of the table that have come or gone since the structure was last published. They are always
    // one range, so they are marked only then.
    private int tailStart = Integer.MAX_VALUE;
    private int tailEnd;

    // The most rows that were needed since the last trim, and whether the page directory will trim this table.
    private int peak;
    private boolean listedForTrimming;

    private boolean dropped;

    /** For {@link IdleTables}: when it last fell empty, or -1 if it is not listed there. */
    long emptySince = -1;

    Table(ColumnSets columnSets, Archetype archetype) {
        this.columnSets = columnSets;
        number = archetype.number();
        types = archetype.types();
        rowSize = rowSize(columnSets, types);
        allTableColumnsByColumnSet = new TableColumns[columnSets.all().size()];
        List<TableColumns> placed = new ArrayList<>();
        place(types, placed);
        inlineColumns = placed.toArray(new TableColumns[0]);
        if (!holdsSingletons()) place(columnSets.toggled(), placed);
        allTableColumns = placed.toArray(new TableColumns[0]);
        within = new TableEdge(this, this);
    }

    private void place(int[] someTypes, List<TableColumns> placed) {
        int offset = Integer.BYTES;
        for (int type : someTypes) {
            for (ColumnSet columnSet : columnSets.of(type)) {
                TableColumns columns = new TableColumns(columnSet, offset);
                allTableColumnsByColumnSet[columnSet.id()] = columns;
                placed.add(columns);
                offset += columnSet.size();
            }
        }
    }

    /** Where a table of that number is in a list that is in order, or the complement of where it belongs. */
    public static int search(List<Table> tables, int number) {
        int low = 0;
        int high = tables.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (tables.get(middle).number < number) low = middle + 1;
            else high = middle;
        }
        return low < tables.size() && tables.get(low).number == number ? low : ~low;
    }

    /** The bytes of a row that has these components. */
    static int rowSize(ColumnSets columnSets, int[] types) {
        long bytes = Integer.BYTES;
        for (int type : types) {
            for (ColumnSet columnSet : columnSets.of(type)) {
                bytes += columnSet.size();
            }
        }
        if (bytes > MAX_ROW_SIZE) {
            throw new IllegalStateException("One entity's components take at most " + MAX_ROW_SIZE + " bytes, not "
                    + bytes + ". Spread them over several entities.");
        }
        return (int) bytes;
    }

    public int size() {
        return size;
    }

    public int pageCount() {
        return pagesFor(size);
    }

    /** Its pages, with the empty ones that it keeps. */
    int pagesHeld() {
        return pagesHeld;
    }

    /** How many rows a page has, or 0 if it lies past the end. */
    public int rowsIn(int page) {
        return Math.max(0, Math.min(Page.ROWS, size - (page << Page.SHIFT)));
    }

    public Page page(int index) {
        // A freed page must never be handed out.
        return pages[Objects.checkIndex(index, pagesHeld)];
    }

    /** The location of one of its rows. */
    public int location(int tableRow) {
        return pageIds[tableRow >>> Page.SHIFT] << Page.SHIFT | Page.rowOf(tableRow);
    }

    /** Finds listed rows: their locations, and their cells in the first column of their pages. */
    public void find(int[] tableRows, int from, int count, int[] locations, long[] cells) {
        int[] ids = pageIds;
        long[] starts = addresses;
        for (int i = 0; i < count; i++) {
            int index = tableRows[from + i] >>> Page.SHIFT;
            int row = Page.rowOf(tableRows[from + i]);
            cells[i] = starts[index] + (long) row * Integer.BYTES;
            locations[i] = ids[index] << Page.SHIFT | row;
        }
    }

    /** The id of one of its pages. */
    public int pageId(int index) {
        return pageIds[index];
    }

    /** Whether all its entities have a component. For one that may be toggled, ask {@link Page#has}. */
    public boolean has(int type) {
        TableColumns values = allTableColumnsByColumnSet[type];
        return values != null && !values.columnSet().isToggled();
    }

    /** Where a column set lies in this table. A toggled one is always found, whichever rows use it. */
    public @Nullable TableColumns find(ColumnSet columnSet) {
        return allTableColumnsByColumnSet[columnSet.id()];
    }

    /** Where a column set lies in this table, which must have its component. */
    public TableColumns tableColumns(ColumnSet columnSet) {
        return Objects.requireNonNull(find(columnSet));
    }

    /** The table's place in the order of creation. */
    public int number() {
        return number;
    }

    /** The components, in ascending order and without toggled ones. Callers do not change the array. */
    public int[] types() {
        return types;
    }

    ColumnSets columnSets() {
        return columnSets;
    }

    /** Whether this is the one table whose one row holds the singletons, and is no entity. */
    public boolean holdsSingletons() {
        return number == 0;
    }

    /** The column sets that lie in each page's own block, which are all but the toggled ones. */
    TableColumns[] inlineColumns() {
        return inlineColumns;
    }

    /** Callers do not change the array. */
    public TableColumns[] allTableColumns() {
        return allTableColumns;
    }

    @Nullable
    TableColumns[] allTableColumnsByColumnSet() {
        return allTableColumnsByColumnSet;
    }

    int rowSize() {
        return rowSize;
    }

    /** The rows that an entity entered, left or moved to. The set is complete only when it is published. */
    public DirtyRows structure() {
        return structure;
    }

    /** Takes a cursor off the rows and the values of this table. */
    public void unfollow(ChangeCursor<?> cursor) {
        structure.unfollow(cursor);
        for (TableColumns tableColumns : allTableColumns) {
            tableColumns.unfollow(cursor);
        }
    }

    /** Marks rows that were just appended, or are about to be removed. */
    void markTail(int from, int to) {
        tailStart = Math.min(tailStart, from);
        tailEnd = Math.max(tailEnd, to);
    }

    void publishStructure() {
        structure.addRange(tailStart, tailEnd);
        tailStart = Integer.MAX_VALUE;
        tailEnd = 0;
        structure.flush(true);
    }

    TableEdge within() {
        return within;
    }

    /** The cached edge that adds or removes a type, or null if no row has taken it yet. */
    @Nullable
    public TableEdge edgeFor(int type) {
        if (lastEdge < edges.length && edges[lastEdge].leadsBy(type)) {
            return edges[lastEdge];
        }
        for (lastEdge = 0; lastEdge < edges.length; lastEdge++) {
            if (edges[lastEdge].leadsBy(type)) return edges[lastEdge];
        }
        return null;
    }

    public TableEdge edgeTo(Table target) {
        for (TableEdge edge : edges) {
            if (edge.target() == target) return edge;
        }
        List<TableEdge> kept = new ArrayList<>();
        for (TableEdge edge : edges) {
            if (!edge.target().dropped) kept.add(edge);
        }
        kept.add(new TableEdge(this, target));
        edges = kept.toArray(NO_EDGES);
        return edges[edges.length - 1];
    }

    /** Makes room for more rows, or throws and leaves the rows as they are. */
    void reserve(int more, PageDirectory directory) {
        if (more > capacity - size) {
            grow((long) size + more, directory);
        }
        peak = Math.max(peak, size + more);
    }

    /** The rows that a table's pages have room for, once it has grown to this many. */
    static long capacityFor(long rows) {
        return rows == 0 ? 0 : firstCapacity(rows) + ((rows - 1) & -Page.ROWS);
    }

    private static int firstCapacity(long rows) {
        return (int) Math.min(Page.ROWS, Math.max(Page.MIN_CAPACITY, Long.highestOneBit(rows * 2 - 1)));
    }

    private static int pagesFor(long rows) {
        return (int) ((rows + Page.ROWS - 1) >>> Page.SHIFT);
    }

    /** The bytes that it would have to allocate for more rows. */
    long growthFor(long more) {
        long wanted = size + more;
        long toggledGrowth =
                firstPageGrows(wanted) ? pages[0].toggledRowSize() * (long) (firstCapacity(wanted) - capacity) : 0;
        return Math.max(0, capacityFor(wanted) - capacity) * rowSize + toggledGrowth;
    }

    private boolean firstPageGrows(long wanted) {
        return pagesHeld > 0 && pages[0].capacity() < firstCapacity(wanted);
    }

    private void grow(long wanted, PageDirectory directory) {
        int firstCapacity = firstCapacity(wanted);
        int pageCount = pagesFor(wanted);
        int newCapacity = Math.toIntExact(capacityFor(wanted));
        directory.makeSpace(growthFor(wanted - size), this);
        structure.ensureRows(newCapacity);
        for (TableColumns tableColumns : allTableColumns) {
            tableColumns.ensureRows(newCapacity);
        }
        if (firstPageGrows(wanted)) {
            growFirstPage(firstCapacity, directory.arena());
        }
        if (pageCount > pages.length) {
            pageIds = Arrays.copyOf(pageIds, Math.max(pageCount, pages.length * 2));
            addresses = Arrays.copyOf(addresses, pageIds.length);
            pages = Arrays.copyOf(pages, pageIds.length);
        }
        while (pagesHeld < pageCount) {
            pages[pagesHeld] = directory.allocate(this, pagesHeld, firstCapacity);
            pageIds[pagesHeld] = pages[pagesHeld].id();
            addresses[pagesHeld] = pages[pagesHeld].address();
            pagesHeld++;
            capacity += firstCapacity;
        }
    }

    private void growFirstPage(int newCapacity, Arena arena) {
        // The page is there twice for a moment.
        arena.allowOverLimit(true);
        try {
            pages[0].grow(arena, newCapacity);
        } finally {
            addresses[0] = pages[0].address();
            arena.allowOverLimit(false);
        }
        capacity = newCapacity;
    }

    /** How many more rows fit without a new block, in the page that the next one goes to. */
    int roomInPage() {
        return Math.min(capacity - size, Page.ROWS - Page.rowOf(size));
    }

    /** Adds reserved rows with undefined values, and gives the number of the first. */
    int append(int rows) {
        size += rows;
        return size - rows;
    }

    /** Sets the number of rows. Those that it adds are undefined, and none keeps a toggled component. */
    void resize(int rows, PageDirectory directory) {
        for (int index = 0; index < pagesHeld; index++) {
            pages[index].clearToggled(directory.arena());
        }
        reserve(rows - size, directory);
        size = rows;
        trimToSize(directory);
    }

    /** Frees its pages and lets go of its followers. An edge may still lead here, and is then never taken. */
    void drop(PageDirectory directory) {
        dropped = true;
        size = 0;
        edges = NO_EDGES;
        keepPages(0, directory);
        structure.dismissFollowers();
        for (TableColumns tableColumns : allTableColumns) {
            tableColumns.columnSet().dirtyTables().tableDropped();
        }
    }

    boolean isDropped() {
        return dropped;
    }

    /** The pages stay for now, so that a table that empties and fills again in each tick does not allocate. */
    void removeLast(int rows, PageDirectory directory) {
        size -= rows;
        if (Page.rowOf(-size) < rows && !listedForTrimming && hasSparePages()) {
            listedForTrimming = true;
            directory.noteSparePages(this);
        }
    }

    // One empty page is never spare, so that a size that wavers around a page's end does not allocate.
    private boolean hasSparePages() {
        return pagesHeld > pageCount() + 1;
    }

    /** Frees the pages that were not needed since the last call, and says whether it still has spare ones. */
    boolean trim(PageDirectory directory) {
        keepPages(pagesFor(peak) + 1, directory);
        peak = size;
        listedForTrimming = hasSparePages();
        return listedForTrimming;
    }

    void trimToSize(PageDirectory directory) {
        keepPages(pageCount() + 1, directory);
    }

    private void keepPages(int count, PageDirectory directory) {
        while (pagesHeld > count) {
            Page last = pages[--pagesHeld];
            capacity -= last.capacity();
            directory.free(last);
        }
    }
}
