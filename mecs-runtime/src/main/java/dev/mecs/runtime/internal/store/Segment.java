package dev.mecs.runtime.internal.store;

/** One layer's columns within one table. */
public final class Segment {
    private final Layer layer;
    private final int offset;
    private final int size;
    private final Changes changes = new Changes();

    Segment(Layer layer, int offset) {
        this.layer = layer;
        this.offset = offset;
        this.size = layer.size();
    }

    public Layer layer() {
        return layer;
    }

    /** The bytes per row of the table's earlier columns. */
    int offset() {
        return offset;
    }

    int size() {
        return size;
    }

    Changes changes() {
        return changes;
    }

    /** The rows with unpublished changes. After adding to it quietly, call {@link #settle}. */
    public RowSet changedRows() {
        return changes.rows();
    }

    public void settle(int page) {
        if (changes.rows().settle(page) && changes.startWaiting()) {
            layer.changedIn(this);
        }
    }

    /** Marks neighbouring rows. */
    void markChanged(int tableRow, int count) {
        changes.addRange(tableRow, tableRow + count);
        markChanged(tableRow);
    }

    void markChanged(int tableRow) {
        changes.rows().add(tableRow);
        if (changes.startWaiting()) {
            layer.changedIn(this);
        }
    }
}
