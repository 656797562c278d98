package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds a system that depends on something other than the state, by running it twice and comparing what it wrote and
 * issued. The dry run skips nothing, has new scratch objects, and is undone. The second run is the usual one.
 */
final class VerifyingRunner implements Runnable {
    private final Schedule schedule;
    private final List<SystemStep> steps;
    private final Predicate<SystemStep> chosen;
    private final FrameRef frameRef = new FrameRef();

    /** The written column sets' rows, each as a frame with its entity, and what was emitted. */
    private record Outcome(FrameBuffer rows, CommandBuffer emitted) {
        boolean sameAs(Outcome other) {
            return rows.sameAs(other.rows) && emitted.sameAs(other.emitted);
        }
    }

    private interface RowVisitor {
        void visit(Page page, TableColumns tableColumns, int row);
    }

    VerifyingRunner(Schedule schedule, List<SystemStep> steps, Predicate<SystemStep> chosen) {
        this.chosen = chosen;
        this.schedule = schedule;
        this.steps = steps;
    }

    @Override
    public void run() {
        for (SystemStep step : steps) {
            if (step.isDue() && chosen.test(step)) {
                verify(step);
            } else {
                step.runOnThisThread(schedule.world.commandBuffer());
            }
        }
    }

    private void verify(SystemStep step) {
        FrameBuffer before = capture(step);
        Outcome expected = dryRun(step, before);
        CommandBuffer emitted = new CommandBuffer();
        step.runOnThisThread(emitted);
        Outcome actual = new Outcome(capture(step), emitted);
        if (!actual.sameAs(expected)) {
            throw explain(step, expected, actual);
        }
        emitted.moveTo(schedule.world.commandBuffer());
    }

    private Outcome dryRun(SystemStep step, FrameBuffer before) {
        CommandBuffer emitted = new CommandBuffer();
        step.dryRun(new Supplier<>() {
            private @Nullable Invocation current;
            private int calls;

            // Scratch objects may be large, so they are made afresh only for the 1st, 2nd, 4th, 8th... entity.
            @Override
            public Invocation get() {
                if (Integer.bitCount(++calls) == 1 || current == null) {
                    current = new Invocation(step.instance, 0);
                    current.emitTo(emitted);
                }
                return current;
            }
        });
        Outcome outcome = new Outcome(capture(step), emitted);
        restore(step, before);
        return outcome;
    }

    private TickException explain(SystemStep step, Outcome expected, Outcome actual) {
        long entity = 0;
        String what = "emitted other commands or messages";
        int difference = expected.rows().firstDifference(actual.rows());
        if (difference >= 0) {
            frameRef.at(actual.rows(), 0);
            while (frameRef.end() <= difference) {
                frameRef.next();
            }
            entity = frameRef.operand();
            what = "wrote another "
                    + schedule.store.typeRegistry().factory(frameRef.type()).name();
        }
        return step.instance.failure(
                entity,
                new IllegalStateException(step.instance.name + " " + what
                        + " when it was run again from the same state. Its results must depend on"
                        + " its parameters alone: "
                        + (step.instance.takesScratch()
                                ? "clear what its @Scratch object carries from one call to the next. Else "
                                : "")
                        + "look for a mutable static, a clock or a changed @Resource."));
    }

    private FrameBuffer capture(SystemStep step) {
        FrameBuffer rows = new FrameBuffer();
        forEachWrittenRow(step, (page, tableColumns, row) -> {
            ColumnSet columnSet = tableColumns.columnSet();
            page.export(
                    tableColumns,
                    row,
                    frameRef.append(
                            rows,
                            FrameKind.SET,
                            0,
                            columnSet.type(),
                            schedule.store.entityAt(page, row),
                            columnSet.size()));
        });
        return rows;
    }

    private void restore(SystemStep step, FrameBuffer rows) {
        int[] next = {0};
        forEachWrittenRow(step, (page, tableColumns, row) -> {
            page.initialise(tableColumns, row, frameRef.at(rows, next[0]));
            next[0] = frameRef.end();
        });
        step.written().forEach(ColumnSet::forgetChanges);
        step.written().forEach(schedule.world.queries().indexes()::invalidate);
    }

    private void forEachWrittenRow(SystemStep step, RowVisitor visitor) {
        for (ColumnSet columnSet : step.written()) {
            for (Table table : schedule.store.tables()) {
                TableColumns tableColumns = table.find(columnSet);
                for (int row = 0; tableColumns != null && row < table.size(); row++) {
                    if (columnSet.isAt(table.location(row))) {
                        visitor.visit(table.page(row >>> Page.SHIFT), tableColumns, Page.rowOf(row));
                    }
                }
            }
        }
    }
}
