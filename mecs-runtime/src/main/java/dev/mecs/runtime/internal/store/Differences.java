package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.memory.Memory;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the net differences in one observed component between two observer passes. A type that nobody observes has no
 * instance, and costs nothing.
 *
 * <p>Each holder carries a flag that says whether the last pass saw it and, if changes are observed, the value that it
 * saw. When a seen holder loses the component, both go to a log, from which adding it again brings them back.
 */
public final class Differences {
    /** The layers that observing a type needs. They must be added before the store is made. */
    public record Memo(Layer seen, @Nullable Layer baseline) {
        public static Memo add(Layers layers, int type, boolean observeChanges) {
            return new Memo(layers.addFlag(type), observeChanges ? layers.addCopy(type) : null);
        }
    }

    private final Store store;
    private final Layer values;
    private final Layer seen;
    private final @Nullable Layer baseline;
    private final Subscription touched;
    private final Subscription.RowAction compare = this::compare;
    private final Packet packet = new Packet();
    private final LongList added = new LongList();
    private final LongList changed = new LongList();
    private final LongList removed = new LongList();
    private final FrameBuffer log = new FrameBuffer();
    private final FrameBuffer lastValues = new FrameBuffer();
    // By entity index, one more than the position in the log. Between two passes an index has one seen holder at most.
    private int[] logged = new int[0];

    public Differences(Store store, Memo memo) {
        this.store = store;
        seen = memo.seen();
        baseline = memo.baseline();
        values = store.layers().values(seen.type());
        touched = new Subscription(
                store, TableFilter.having(seen.type()), baseline == null ? List.of() : List.of(values));
        Page singletons = store.pageOf(Store.SINGLETONS);
        if (singletons.table().has(seen.type())) {
            markSeen(singletons, 0);
        }
    }

    public int type() {
        return values.type();
    }

    /** Begins a pass: fills the three lists, each by entity index, and makes the present the new baseline. */
    public void collect() {
        added.clear();
        changed.clear();
        removed.clear();
        touched.drain(compare);
        added.sortHandles();
        changed.sortHandles();
        if (!log.isEmpty()) {
            collectRemovals();
        }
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

    /** A frame whose operand is an entity that lost the component, and whose record is its last value. */
    public Packet removal(int number, Packet window) {
        return window.at(lastValues, (int) removed.get(number));
    }

    private void compare(Page page, int row) {
        Table table = page.table();
        if (!isSeen(page, row)) {
            added.add(store.entityAt(page, row));
            markSeen(page, row);
        } else if (baseline != null && !page.sameValue(table.segment(values), table.segment(baseline), row)) {
            changed.add(store.entityAt(page, row));
        } else {
            return;
        }
        if (baseline != null) {
            page.copyRow(table.segment(values), row, page, table.segment(baseline), row);
        }
    }

    private void collectRemovals() {
        for (int at = 0; at < log.size(); at = packet.end()) {
            if (packet.at(log, at).kind() == FrameKind.SET) {
                int index = (int) packet.operand();
                if (logged[index] == at + 1) {
                    logged[index] = 0;
                    removed.add((long) index << 32 | at);
                }
            }
        }
        removed.sort();
        lastValues.clear();
        lastValues.takeFrom(log);
    }

    void removing(long entity, Page page, int row) {
        if (!isSeen(page, row)) {
            return;
        }
        int index = (int) entity;
        if (index >= logged.length) {
            logged = Arrays.copyOf(logged, Math.max(index + 1, logged.length * 2));
        }
        int at = log.size();
        page.export(
                page.table().segment(values), row, packet.append(log, FrameKind.SET, 0, type(), entity, values.size()));
        if (baseline != null) {
            page.export(
                    page.table().segment(baseline),
                    row,
                    packet.append(log, FrameKind.COMPONENT, 0, type(), 0, values.size()));
        }
        logged[index] = at + 1;
    }

    void added(long entity, Page page, int row) {
        int index = (int) entity;
        page.zero(page.table().segment(seen), row);
        if (index < logged.length
                && logged[index] != 0
                && packet.at(log, logged[index] - 1).operand() == entity) {
            logged[index] = 0;
            markSeen(page, row);
            if (baseline != null) {
                page.initialise(page.table().segment(baseline), row, packet.next());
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
        return page.address(page.table().segment(seen), seen.columns()[0], row);
    }
}
