package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.index.DepthOrder;
import dev.mecs.runtime.internal.index.Indexes;
import dev.mecs.runtime.internal.index.RowOrder;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.staging.RowBlock;
import dev.mecs.runtime.internal.schedule.staging.RowSelection;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.function.Supplier;

/**
 * Runs a per-entity system in an order of its own: that of its {@code @OrderBy}, or parents first if it writes the
 * component which it reads from them.
 *
 * <p>A change can travel any distance down the hierarchy in one run, so the step is skipped only as a whole. A block
 * holds entities of one level and one table.
 */
final class OrderedStep extends SystemStep {
    private final RowOrder order;
    private final int blockSize;

    private OrderedStep(MethodInstance instance, Trigger.EachTick trigger, RowOrder order) {
        super(instance, trigger, true);
        this.order = order;
        blockSize = instance.schedule.settings.verify() ? 1 : Page.ROWS;
    }

    /** The step of a system that reads in its parent what it writes. */
    static SystemStep parentsFirst(MethodInstance instance, Trigger.EachTick trigger) {
        return new OrderedStep(instance, trigger, new DepthOrder(instance.schedule.store, instance.filter));
    }

    /** The step of a system that has an {@code @OrderBy}. */
    static SystemStep sorted(MethodInstance instance, Trigger.EachTick trigger, Parameter.Order order) {
        Indexes indexes = instance.schedule.world.queries().indexes();
        return new OrderedStep(
                instance, trigger, indexes.orderOfSystem(instance.filter, Term.sortedBy(order, instance.terms), order));
    }

    @Override
    void restored() {
        super.restored();
        order.forget();
    }

    @Override
    int planParts(boolean all) {
        order.refresh();
        return (all || instance.unchecked) && order.size() > 0 ? 1 : 0;
    }

    @Override
    int plannedRuns() {
        return order.size();
    }

    @Override
    int possibleRuns() {
        return order.size();
    }

    @Override
    int run(Invocation invocation, int fromPart, int toPart) {
        RowBlock block = invocation.block();
        RowSelection selection = block.open();
        try {
            int place = 0;
            while (place < order.size()) {
                Table table = page(place).table();
                int level = order.level(place);
                int count = 0;
                while (count < blockSize
                        && place < order.size()
                        && order.level(place) == level
                        && page(place).table() == table) {
                    selection.tableRows[count++] = tableRow(place++);
                }
                selection.gather(table, RowSelection.NOT_PENDING, 0, count);
                invocation.callForBlock();
            }
        } finally {
            block.close();
        }
        if (invocation.takeHadEffect()) {
            sharedChanges.markDirty();
        }
        return order.size();
    }

    @Override
    void mergeDirtyRows() {
        for (int place = 0; place < order.size(); place++) {
            // Unless a toggled component filters them, every page has a first row, so this visits each once.
            if (Page.rowOf(tableRow(place)) == 0 || instance.filter.isByRow()) {
                mergeDirtyRowsOf(page(place).table(), page(place).index());
            }
        }
    }

    @Override
    void dryRun(Supplier<Invocation> invocations) {
        order.refresh();
        for (int place = 0; place < order.size(); place++) {
            invocations.get().callForRow(page(place).table(), tableRow(place));
        }
        mergeDirtyRows();
    }

    private Page page(int place) {
        return store.pageOf(order.location(place));
    }

    private int tableRow(int place) {
        return page(place).tableRow(Page.rowOf(order.location(place)));
    }
}
