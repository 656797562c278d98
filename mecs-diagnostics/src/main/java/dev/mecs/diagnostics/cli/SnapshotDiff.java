package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Lists the differences between two snapshots, for {@code mecs diff}. It covers everything that could make later ticks
 * differ, such as queues and free handles, and not only component values.
 */
final class SnapshotDiff {
    private final SnapshotEditor first;
    private final SnapshotEditor second;
    private final List<String> lines = new ArrayList<>();

    private SnapshotDiff(Snapshot first, Snapshot second) {
        this.first = SnapshotEditor.of(first);
        this.second = SnapshotEditor.of(second);
    }

    /** A line for each difference, of which at most {@code limit} are of values. */
    static List<String> between(Snapshot first, Snapshot second, int limit) {
        List<Difference> values = first.differences(second, limit);
        return new SnapshotDiff(first, second).allDifferences(values);
    }

    private List<String> allDifferences(List<Difference> values) {
        compare("game", state -> state.schema().game());
        compare("toggled", state -> state.schema().toggled());
        compare("history", state -> state.schema().history());
        compare("tick", SnapshotEditor::tickNumber);
        compare("seed", SnapshotEditor::seed);
        compare("predictableSeed", SnapshotEditor::predictableSeed);
        compare("fingerprints", SnapshotEditor::fingerprints);
        if (!Arrays.equals(first.seats(), second.seats())) lines.add("seats: they differ");
        compareLists(
                "pending",
                state -> state.pending().stream().map(SnapshotDiff::describe).toList());
        values.forEach(difference -> lines.add(difference.toString()));
        // If values differ, these would mostly repeat that an entity or a component is missing.
        if (values.isEmpty()) {
            compareLists("entities", state -> state.with());
            compareLists(
                    "tables",
                    state -> state.tables().stream().map(SnapshotDiff::names).toList());
            compareLists("free", SnapshotEditor::freeHandles);
            compare("indexLimit", SnapshotEditor::indexLimit);
        }
        return lines;
    }

    private void compare(String name, Function<SnapshotEditor, Object> part) {
        note(name, part.apply(first), part.apply(second));
    }

    /** Notes the first place where the lists differ, since all that follows may just have shifted. */
    private void compareLists(String name, Function<SnapshotEditor, List<?>> part) {
        Iterator<?> left = part.apply(first).iterator();
        Iterator<?> right = part.apply(second).iterator();
        for (int index = 0; left.hasNext() || right.hasNext(); index++) {
            Object a = left.hasNext() ? left.next() : "absent";
            Object b = right.hasNext() ? right.next() : "absent";
            if (!a.equals(b)) {
                note(name + "[" + index + "]", a, b);
                return;
            }
        }
    }

    private void note(String name, Object a, Object b) {
        if (!a.equals(b)) lines.add(name + ": " + a + " vs " + b);
    }

    private static List<String> names(List<TypeSchema> table) {
        return table.stream().map(TypeSchema::name).sorted().toList();
    }

    private static String describe(Pending pending) {
        return pending.kind().name().toLowerCase(Locale.ROOT)
                + (pending.entity().isNone() ? "" : " " + pending.entity())
                + pending.values().stream().map(value -> " " + value).collect(Collectors.joining())
                + pending.children().stream()
                        .map(child -> " [" + describe(child) + "]")
                        .collect(Collectors.joining())
                + (pending.player() == 0 ? "" : " (player " + pending.player() + ")")
                + (pending.kind() == Pending.Kind.SET_FOR ? " for " + pending.ticks() + " ticks" : "")
                + (pending.seen() == null ? "" : " at " + pending.seen())
                + (pending.delay() == 1 ? "" : " in " + pending.delay() + " ticks");
    }
}
