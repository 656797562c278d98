package dev.mecs.diagnostics.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reports cycles among systems, as MECS002. A reader runs after the writer, so a cycle has no valid order. */
public final class NoCycleRule {
    private NoCycleRule() {}

    public static List<Diagnostic> check(SystemGraph graph) {
        return graph.cycles().stream().map(NoCycleRule::describe).toList();
    }

    private static Diagnostic describe(List<SystemGraph.Edge> cycle) {
        StringBuilder path = new StringBuilder(cycle.get(0).writer().name());
        StringBuilder fix = new StringBuilder();
        List<Location> locations = new ArrayList<>();
        for (SystemGraph.Edge edge : cycle) {
            path.append(" -> ").append(edge.reader().name());
            fix.append("  %s reads %s, which %s %s.\n"
                    .formatted(
                            edge.reader().name(),
                            edge.type().name(),
                            edge.writer().name(),
                            edge.type().resource() ? "builds" : "writes"));
            locations.add(edge.writer().location());
        }
        fix.append("A reader runs after the writer, so none of them can go first. ")
                .append(advice(cycle));
        String types =
                Diagnostic.list(cycle.stream().map(edge -> edge.type().name()).toList());
        return new Diagnostic(
                Code.MECS002,
                locations,
                "Systems depend on each other in a cycle, through " + types + ": " + path + ".",
                fix.toString());
    }

    /** A system that builds a resource cannot be a step, and no read of a resource can be {@code @Previous}. */
    private static String advice(List<SystemGraph.Edge> cycle) {
        if (cycle.stream().noneMatch(edge -> builds(edge.reader()))) {
            return "Mark one of these component reads @Previous, to see the value from before this tick's systems; or"
                    + " make the systems @Step methods of one @EcsSystem class.";
        }
        // A builder's own read comes first, since delaying that changes the least.
        List<String> delayable = cycle.stream()
                .filter(edge -> !edge.type().resource())
                .sorted(Comparator.comparing(edge -> !builds(edge.reader())))
                .map(edge -> edge.type().name() + " in " + edge.reader().name())
                .toList();
        return delayable.isEmpty()
                ? "Build these resources in one system, or let one of the builders do without the other's."
                : "Mark the read of " + String.join(" or of ", delayable)
                        + " @Previous, to see the value from before this tick's systems."
                        + " To find entities by place or by a field, @Coordinates and @Indexed need no resource.";
    }

    private static boolean builds(SystemNode system) {
        return system.writes().stream().anyMatch(DataType::resource);
    }
}
