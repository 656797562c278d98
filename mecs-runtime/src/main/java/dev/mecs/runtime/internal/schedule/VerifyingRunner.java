package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.message.Outbox;
import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.internal.store.Table;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the chosen steps twice from the same state and compares what each wrote and emitted. The rehearsal skips nothing
 * and has fresh scratch objects; the real run is the usual one. They agree unless the step depends on something that is
 * not the state.
 */
final class VerifyingRunner implements StepRunner {
    private final Context context;
    private final List<SystemStep> steps;
    private final Predicate<SystemStep> chosen;
    private final Packet packet = new Packet();

    /** The written layers' rows, each as a frame with its entity, and what was emitted. */
    private record Outcome(FrameBuffer rows, Outbox emitted) {
        boolean sameAs(Outcome other) {
            return rows.sameAs(other.rows) && emitted.sameAs(other.emitted);
        }
    }

    private interface RowVisitor {
        void visit(Page page, Segment segment, int row);
    }

    VerifyingRunner(Context context, List<SystemStep> steps, Predicate<SystemStep> chosen) {
        this.chosen = chosen;
        this.context = context;
        this.steps = steps;
    }

    @Override
    public void run() {
        for (SystemStep step : steps) {
            if (step.isDue() && chosen.test(step)) {
                verify(step);
            } else {
                StepRunner.runAlone(step, context.outbox);
            }
        }
    }

    private void verify(SystemStep step) {
        FrameBuffer before = capture(step);
        Outcome expected = rehearse(step, before);
        Outbox emitted = new Outbox();
        StepRunner.runAlone(step, emitted);
        Outcome actual = new Outcome(capture(step), emitted);
        if (!actual.sameAs(expected)) {
            throw explain(step, expected, actual);
        }
        emitted.moveTo(context.outbox);
    }

    private Outcome rehearse(SystemStep step, FrameBuffer before) {
        Outbox emitted = new Outbox();
        step.rehearse(new Supplier<>() {
            private @Nullable Invocation current;
            private int calls;

            // Scratch objects may be large, so they are made afresh only for the 1st, 2nd, 4th, 8th... entity.
            @Override
            public Invocation get() {
                if (Integer.bitCount(++calls) == 1 || current == null) {
                    current = new Invocation(step.routine);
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
            packet.at(actual.rows(), 0);
            while (packet.end() <= difference) {
                packet.next();
            }
            entity = packet.operand();
            what = "wrote another "
                    + context.store.catalog().factory(packet.type()).name();
        }
        return step.routine.failure(
                entity,
                new IllegalStateException(step.routine.name + " " + what
                        + " when it was run again from the same state. Its results must depend on"
                        + " its parameters alone: "
                        + (Invocation.takesScratch(step.routine)
                                ? "clear what its @Scratch object carries from one call to the next. Else "
                                : "")
                        + "look for a mutable static, a clock or a changed @Resource."));
    }

    private FrameBuffer capture(SystemStep step) {
        FrameBuffer rows = new FrameBuffer();
        forEachWrittenRow(step, (page, segment, row) -> {
            Layer layer = segment.layer();
            page.export(
                    segment,
                    row,
                    packet.append(
                            rows, FrameKind.SET, 0, layer.type(), context.store.entityAt(page, row), layer.size()));
        });
        return rows;
    }

    private void restore(SystemStep step, FrameBuffer rows) {
        int[] next = {0};
        forEachWrittenRow(step, (page, segment, row) -> {
            page.initialise(segment, row, packet.at(rows, next[0]));
            next[0] = packet.end();
        });
        step.written().forEach(Layer::forgetChanges);
    }

    private void forEachWrittenRow(SystemStep step, RowVisitor visitor) {
        for (Layer layer : step.written()) {
            for (Table table : context.store.tables()) {
                Segment segment = table.find(layer);
                for (int row = 0; segment != null && row < table.size(); row++) {
                    visitor.visit(table.page(row >>> Page.SHIFT), segment, Page.rowOf(row));
                }
            }
        }
    }
}
