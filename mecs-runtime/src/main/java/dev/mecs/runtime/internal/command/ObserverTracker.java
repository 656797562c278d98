package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import dev.mecs.runtime.internal.tracking.PendingRows;
import dev.mecs.runtime.internal.tracking.TableFilter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out which entities have gained, changed or lost one observed component since observers last ran. A type that
 * nobody observes has no tracker, and costs nothing.
 *
 * <p>Each entity with the component has a flag that says whether observers have seen it and, if changes are observed, a
 * copy of the value that they saw. When such an entity loses the component, both go to a log. Adding the component
 * again brings them back, so observers hear only of net differences.
 */
public final class ObserverTracker {
    /** The extra columns that observing a type needs: the flag, and the value that observers last saw. */
    public record Columns(ColumnSet seen, @Nullable ColumnSet baseline) {
        public static Columns add(ColumnSets columnSets, int type, boolean observeChanges) {
            return new Columns(columnSets.addFlag(type), observeChanges ? columnSets.addCopy(type) : null);
        }
    }

    /** The log is full. Unlike other refusals, this one comes halfway through an edit. */
    static final class Overflow extends IllegalStateException {
        private static final long serialVersionUID = 1;

        Overflow(String component, IllegalStateException cause) {
            super(
                    "Too many entities lost " + component + " before its observers could run. " + cause.getMessage(),
                    cause);
        }
    }

    private static final FrameBuffer NOT_SAVING = new FrameBuffer();
    private static final RemovalCause[] CAUSES = RemovalCause.values();

    private final Store store;
    private final ColumnSet values;
    private final ColumnSet seen;
    private final @Nullable ColumnSet baseline;
    private final ChangeCursor<PendingRows> touched;
    private final PendingRows.RowAction compare = this::compare;
    private final PendingRows.RowAction save = this::save;
    private final FrameRef frameRef = new FrameRef();
    private final FrameRef event = new FrameRef();
    private final LongList added = new LongList();
    private final LongList changed = new LongList();
    private final LongList removed = new LongList();
    private final FrameBuffer log = new FrameBuffer();
    // The components that ran out before observers had seen them. It is empty between ticks, so no snapshot has it.
    private final FrameBuffer expiredUnseen = new FrameBuffer();
    private final FrameBuffer lastValues = new FrameBuffer();
    // By entity slot, one more than the position in the log. Between two passes an index has one seen holder at most.
    private int[] logged = new int[0];
    // Where a save puts its frames, while it runs.
    private FrameBuffer events = NOT_SAVING;

    public ObserverTracker(Store store, Columns columns) {
        this.store = store;
        seen = columns.seen();
        baseline = columns.baseline();
        values = store.columnSets().values(seen.type());
        touched = ChangeCursors.ofRows(
                store,
                new ChangeCursors.Interest(
                        TableFilter.having(store, seen.type()), baseline == null ? List.of() : List.of(values)));
    }

    public int type() {
        return values.type();
    }

    /** Begins a pass: fills the three lists, each by entity index, and makes the present the new baseline. */
    public void collect() {
        added.clear();
        changed.clear();
        removed.clear();
        if (touched.takeDirty()) {
            for (int i = 0; i < touched.entries().size(); i++) {
                touched.entries().get(i).forEach(compare);
                touched.entries().get(i).pending().clear();
            }
        }
        if (!log.isEmpty() || !expiredUnseen.isEmpty()) {
            collectRemovals();
        }
        added.sortHandles();
        changed.sortHandles();
    }

    /** The handles of the entities that gained the component. */
    public LongList added() {
        return added;
    }

    /** The handles of the entities whose value differs. */
    public LongList changed() {
        return changed;
    }

    public int removedCount() {
        return removed.size();
    }

    /**
     * A frame whose operand is an entity that lost the component, and whose record is its last value. A removal has no
     * sender, so in a view the frame's player byte holds the {@linkplain #causeOf cause}.
     */
    public FrameRef removal(int number, FrameRef window) {
        return window.at(lastValues, (int) removed.get(number));
    }

    /** The cause that the player byte of a view's {@link #removal} stands for. */
    public static RemovalCause causeOf(int player) {
        return CAUSES[player];
    }

    private void compare(Page page, int row) {
        Table table = page.table();
        if (!values.isAt(page.location(row))) {
            return;
        }
        if (!isSeen(page, row)) {
            added.add(store.entityAt(page, row));
            markSeen(page, row);
        } else if (baseline != null && !page.sameValue(table.tableColumns(values), table.tableColumns(baseline), row)) {
            changed.add(store.entityAt(page, row));
        } else {
            return;
        }
        if (baseline != null) {
            page.copyRow(table.tableColumns(values), row, page, table.tableColumns(baseline), row);
        }
    }

    private void collectRemovals() {
        for (int at = 0; at < log.size(); at = frameRef.end()) {
            if (frameRef.at(log, at).kind() == FrameKind.SET) {
                int index = store.entities().slotOf(frameRef.operand());
                if (logged[index] == at + 1) {
                    logged[index] = 0;
                    removed.add(frameRef.operand() << 32 | at);
                }
            }
        }
        for (int at = 0; at < expiredUnseen.size(); at = frameRef.end()) {
            long entity = frameRef.at(expiredUnseen, at).operand();
            int location = store.entities().locate(entity);
            // One that has been renewed never left, and is only an add.
            if (location < 0 || !values.isAt(location)) {
                added.add(entity);
                removed.add(entity << 32 | (log.size() + at));
            }
        }
        removed.sort();
        lastValues.clear();
        lastValues.takeFrom(log);
        lastValues.takeFrom(expiredUnseen);
    }

    /**
     * A component that an observer sets for one tick runs out just before the next pass. That would be no net
     * difference, but the systems have seen it, and a game relies on hearing of its end. So it counts as added and as
     * removed. It stays out of the log, where an earlier entity with the same index may have a frame.
     */
    @SuppressWarnings("EnumOrdinal")
    void expiring(long entity) {
        int location = store.entities().locate(entity);
        Page page = store.pageOf(location);
        int row = Page.rowOf(location);
        if (!isSeen(page, row)) {
            int cause = store.typeRegistry().isView() ? RemovalCause.REMOVED.ordinal() : 0;
            page.export(
                    page.table().tableColumns(values),
                    row,
                    frameRef.append(expiredUnseen, FrameKind.SET, cause, type(), entity, values.size()));
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void removing(long entity, Page page, int row, RemovalCause cause) {
        if (isSeen(page, row)) {
            try {
                // A simulation's log goes into snapshots, and its observers take no cause.
                log(entity, page, row, store.typeRegistry().isView() ? cause.ordinal() : 0);
            } catch (IllegalStateException full) {
                throw new Overflow(store.typeRegistry().factory(type()).name(), full);
            }
        }
    }

    private void log(long entity, Page page, int row, int cause) {
        page.export(page.table().tableColumns(values), row, addToLog(entity, cause));
        if (baseline != null) {
            page.export(
                    page.table().tableColumns(baseline),
                    row,
                    frameRef.append(log, FrameKind.COMPONENT, 0, type(), 0, values.size()));
        }
    }

    /** Gives the new frame, for the caller to put the entity's last value in. */
    private FrameRef addToLog(long entity, int cause) {
        int index = store.entities().slotOf(entity);
        if (index >= logged.length) {
            logged = Arrays.copyOf(logged, Math.max(index + 1, logged.length * 2));
        }
        int at = log.size();
        frameRef.append(log, FrameKind.SET, cause, type(), entity, values.size());
        logged[index] = at + 1;
        return frameRef;
    }

    /** Whether the log holds the entity's component. If so, {@link #frameRef} is left on that frame. */
    private boolean findInLog(long entity) {
        int index = store.entities().slotOf(entity);
        return index < logged.length
                && logged[index] != 0
                && frameRef.at(log, logged[index] - 1).operand() == entity;
    }

    /** Appends what the next pass would find, with what it would need to find it. */
    void save(FrameBuffer out) {
        events = out;
        for (int at = 0; at < log.size(); at = frameRef.end()) {
            if (frameRef.at(log, at).kind() == FrameKind.SET
                    && logged[store.entities().slotOf(frameRef.operand())] == at + 1) {
                long entity = frameRef.operand();
                event.append(events, FrameKind.REMOVED, frameRef.player(), type(), entity, values.size())
                        .copyRecord(frameRef);
                if (baseline != null) {
                    event.append(events, FrameKind.CHANGED, 0, type(), entity, values.size())
                            .copyRecord(frameRef.next());
                }
            }
        }
        for (int i = 0; i < touched.entries().size(); i++) {
            touched.entries().get(i).forEach(save);
        }
        events = NOT_SAVING;
    }

    private void save(Page page, int row) {
        Table table = page.table();
        if (!values.isAt(page.location(row))) {
            return;
        }
        long entity = store.entityAt(page, row);
        if (!isSeen(page, row)) {
            event.append(events, FrameKind.ADDED, 0, type(), entity, 0);
        } else if (baseline != null && !page.sameValue(table.tableColumns(values), table.tableColumns(baseline), row)) {
            page.export(
                    table.tableColumns(baseline),
                    row,
                    event.append(events, FrameKind.CHANGED, 0, type(), entity, values.size()));
        }
    }

    /**
     * Counts all that the store now holds as seen, except as the frames of a {@link #save} say. Every row that they
     * name must be pending. A row that is not pending counts as seen already.
     */
    void restore(FrameBuffer frames) {
        for (int at = 0; at < log.size(); at = frameRef.end()) {
            if (frameRef.at(log, at).kind() == FrameKind.SET) {
                logged[store.entities().slotOf(frameRef.operand())] = 0;
            }
        }
        log.clear();
        expiredUnseen.clear();
        for (int i = 0; i < touched.entries().size(); i++) {
            Table table = touched.entries().get(i).table();
            RowSet pending = touched.entries().get(i).pending();
            for (int at = pending.nextPage(0); at >= 0 && at < table.pageCount(); at = pending.nextPage(at + 1)) {
                if (values.isIn(table.pageId(at))) countAsSeen(table.page(at), pending);
            }
        }
        for (int at = 0; at < frames.size(); at = event.end()) {
            if (event.at(frames, at).type() == type()) {
                restoreEvent();
            }
        }
    }

    private void countAsSeen(Page page, RowSet pending) {
        TableColumns from = page.table().tableColumns(values);
        TableColumns to = baseline == null ? null : page.table().tableColumns(baseline);
        int at = page.index();
        if (RowSet.isSparse(pending.count(at, page.size()), page.size())) {
            for (int row = pending.nextRow(at, 0); row < page.size(); row = pending.nextRow(at, row + 1)) {
                markSeen(page, row);
                if (to != null) page.copyRow(from, row, page, to, row);
            }
        } else {
            Memory.fill(flag(page, 0), page.size(), (byte) 1);
            if (to != null) page.copyRows(from, to);
        }
    }

    private void restoreEvent() {
        long entity = event.operand();
        int location = entity == 0 ? Store.SINGLETONS : store.entities().locate(entity);
        Page page = location >= 0 && values.isAt(location) ? store.pageOf(location) : null;
        if (event.kind() == FrameKind.REMOVED) {
            addToLog(entity, event.player()).copyRecord(event);
            if (baseline != null) {
                frameRef.append(log, FrameKind.COMPONENT, 0, type(), 0, values.size())
                        .copyRecord(event);
            }
        } else if (event.kind() == FrameKind.ADDED) {
            if (page != null) {
                page.zero(page.table().tableColumns(seen), Page.rowOf(location));
            }
        } else if (baseline != null && page != null) {
            page.initialise(page.table().tableColumns(baseline), Page.rowOf(location), event);
        } else if (baseline != null && findInLog(entity)) {
            frameRef.next().copyRecord(event);
        }
    }

    void added(long entity, Page page, int row) {
        page.zero(page.table().tableColumns(seen), row);
        if (findInLog(entity)) {
            logged[store.entities().slotOf(entity)] = 0;
            markSeen(page, row);
            if (baseline != null) {
                page.initialise(page.table().tableColumns(baseline), row, frameRef.next());
            }
        }
    }

    private boolean isSeen(Page page, int row) {
        return Memory.get(flag(page, row), 1) != 0;
    }

    private void markSeen(Page page, int row) {
        Memory.put(flag(page, row), 1, 1);
    }

    private long flag(Page page, int row) {
        return page.address(page.table().tableColumns(seen), seen.columns()[0], row);
    }
}
