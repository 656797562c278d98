package dev.mecs.runtime.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have one set of components. Rows are dense: every page but the last is full. Only the first page is
 * ever smaller than {@link Page#ROWS}, while it is alone, so that small simulations stay small.
 */
public final class Table {
    /** The most bytes that one entity's components, with their copies, may take. It keeps page offsets in an int. */
    private static final int MAX_ROW_SIZE = 1 << 19;

    private final int number;
    private final int[] types;
    private final long signature;
    private final Segment[] segments;
    private final @Nullable Segment[] segmentsByLayer;
    private final int rowSize;
    private final List<Page> pages = new ArrayList<>(1);
    private final Changes structure = new Changes();
    private int size;

    Table(Layers layers, int number, int[] types, long signature) {
        this.number = number;
        this.types = types;
        this.signature = signature;
        segmentsByLayer = new Segment[layers.all().size()];
        List<Segment> placed = new ArrayList<>();
        int offset = Integer.BYTES;
        for (int type : types) {
            for (Layer layer : layers.of(type)) {
                Segment segment = new Segment(layer, offset);
                segmentsByLayer[layer.id()] = segment;
                placed.add(segment);
                offset += layer.size();
            }
        }

        segments = placed.toArray(new Segment[0]);
        rowSize = rowSize(layers, types);
    }

    /** The bytes of a row that has these components. */
    static int rowSize(Layers layers, int[] types) {
        long bytes = Integer.BYTES;
        for (int type : types) {
            for (Layer layer : layers.of(type)) {
                bytes += layer.size();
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
        return (size + Page.ROWS - 1) >>> Page.SHIFT;
    }

    /** How many rows a page has, or 0 if it lies past the end. */
    public int rowsIn(int page) {
        return Math.max(0, Math.min(Page.ROWS, size - (page << Page.SHIFT)));
    }

    public Page page(int index) {
        return pages.get(index);
    }

    public boolean has(int type) {
        return segmentsByLayer[type] != null;
    }

    public @Nullable Segment find(Layer layer) {
        return segmentsByLayer[layer.id()];
    }

    /** The segment of a layer whose type the table has. */
    public Segment segment(Layer layer) {
        return Objects.requireNonNull(find(layer));
    }

    /** The table's place in the order of creation. */
    public int number() {
        return number;
    }

    /** The components, in ascending order. Callers do not change the array. */
    public int[] types() {
        return types;
    }

    long signature() {
        return signature;
    }

    /** Whether this is the one table whose one row holds the singletons, and is no entity. */
    boolean holdsSingletons() {
        return number == 0;
    }

    Segment[] segments() {
        return segments;
    }

    @Nullable
    Segment[] segmentsByLayer() {
        return segmentsByLayer;
    }

    int rowSize() {
        return rowSize;
    }

    /** The rows that an entity entered, left or moved to. */
    Changes structure() {
        return structure;
    }

    /** Makes room for more rows, or throws and leaves the rows as they are. */
    void reserve(int more, PageDirectory directory) {
        long wanted = (long) size + more;
        long room = pages.size() == 1 ? pages.get(0).capacity() : (long) pages.size() << Page.SHIFT;
        if (wanted > room) {
            grow(wanted, room, directory);
        }
    }

    /** The rows that a table's pages have room for, once it has grown to this many. */
    static long capacityFor(long rows) {
        return rows == 0 ? 0 : firstCapacity(rows) + ((rows - 1) & -Page.ROWS);
    }

    private static int firstCapacity(long rows) {
        return (int) Math.min(Page.ROWS, Math.max(Page.MIN_CAPACITY, Long.highestOneBit(rows * 2 - 1)));
    }

    private void grow(long wanted, long room, PageDirectory directory) {
        int firstCapacity = firstCapacity(wanted);
        int pageCount = (int) ((wanted + Page.ROWS - 1) >>> Page.SHIFT);
        directory.arena().checkRoom((capacityFor(wanted) - room) * rowSize);
        if (!pages.isEmpty() && pages.get(0).capacity() < firstCapacity) {
            pages.get(0).grow(directory.arena(), firstCapacity);
        }
        structure.rows().ensurePages(pageCount);
        for (Segment segment : segments) {
            segment.changedRows().ensurePages(pageCount);
        }
        while (pages.size() < pageCount) {
            pages.add(directory.allocate(this, pages.size(), firstCapacity));
        }
    }

    /** Adds a reserved row with undefined values, and gives its location. */
    int append() {
        int row = size++;
        return pages.get(row >>> Page.SHIFT).location(Page.rowOf(row));
    }

    /** Sets the number of rows. Those that it adds are undefined. */
    void resize(int rows, PageDirectory directory) {
        reserve(rows - size, directory);
        size = rows;
        trim(directory);
    }

    void free(PageDirectory directory) {
        pages.forEach(directory::free);
    }

    void removeLast(PageDirectory directory) {
        size--;
        trim(directory);
    }

    private void trim(PageDirectory directory) {
        // One empty page is kept, so that a size that wavers around a page's end does not allocate.
        while (pages.size() > pageCount() + 1) {
            directory.free(pages.remove(pages.size() - 1));
        }
    }
}
