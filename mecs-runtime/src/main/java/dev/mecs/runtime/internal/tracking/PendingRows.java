package dev.mecs.runtime.internal.tracking;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import org.jspecify.annotations.Nullable;

/**
 * A cursor's entry for one table: the rows that have changed since its consumer last cleared them. The rows that the
 * table has at first are all pending. A pending row may lie past the table's end.
 */
public class PendingRows extends ChangeCursor.Entry {
    private final Table table;
    private final RowSet pending = new RowSet();
    private @Nullable RowSet kept;

    public PendingRows(Table table) {
        this.table = table;
        pending.addRange(0, table.size());
    }

    public final Table table() {
        return table;
    }

    public final RowSet pending() {
        return pending;
    }

    @Override
    protected final int order() {
        return table.number();
    }

    @Override
    protected final void tableGone() {
        remove();
    }

    @Override
    protected void changed(RowSet rows) {
        pending.addAll(rows);
    }

    @Override
    protected final void keep() {
        if (kept == null) kept = new RowSet();
        kept.clear();
        kept.addAll(pending);
    }

    @Override
    protected final void wakeKept() {
        if (kept != null) {
            pending.addAll(kept);
        } else {
            // The table was dropped after the checkpoint, with what was kept for it, and has been made again.
            pending.addRange(0, table.size());
        }
    }

    /** What to do with a pending row. */
    public interface RowAction {
        void accept(Page page, int row);
    }

    /** Visits the pending rows that still exist, and leaves them pending. */
    public final void forEach(RowAction action) {
        for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
            Page page = table.page(at);
            for (int row = pending.nextRow(at, 0); row < page.size(); row = pending.nextRow(at, row + 1)) {
                action.accept(page, row);
            }
        }
    }
}
