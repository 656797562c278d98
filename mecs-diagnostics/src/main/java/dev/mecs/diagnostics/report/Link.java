package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.graph.SystemGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A line between two systems in a drawing of the system graph. One link stands for all the types that connect the pair
 * in the same way.
 *
 * @param from a position in the graph's list of systems
 * @param to the other system's position in that list
 * @param types their labels
 */
public record Link(int from, int to, Kind kind, List<String> types) {
    /** What joins the two. */
    public enum Kind {
        /** The second reads what the first writes. */
        FLOW,
        /** The second reads what the first writes, as part of a reported cycle. */
        CYCLE,
        /** Both write the same type. */
        CONFLICT
    }

    private record Ends(String from, String to, Kind kind) {
        static Ends of(SystemGraph.Edge edge, Kind kind) {
            return new Ends(edge.writer().id(), edge.reader().id(), kind);
        }
    }

    /** All links of a graph. The writers of a conflicting type are linked in a chain. */
    public static List<Link> allOf(SystemGraph graph) {
        Set<Ends> inCycles = graph.cycles().stream()
                .flatMap(List::stream)
                .map(edge -> Ends.of(edge, Kind.CYCLE))
                .collect(Collectors.toSet());
        Map<Ends, List<String>> types = new LinkedHashMap<>();
        for (SystemGraph.Edge edge : graph.edges()) {
            Kind kind = inCycles.contains(Ends.of(edge, Kind.CYCLE)) ? Kind.CYCLE : Kind.FLOW;
            types.computeIfAbsent(Ends.of(edge, kind), key -> new ArrayList<>())
                    .add(edge.type().name());
        }
        graph.conflicts().forEach((type, writers) -> {
            for (int i = 1; i < writers.size(); i++) {
                Ends ends = new Ends(writers.get(i - 1).id(), writers.get(i).id(), Kind.CONFLICT);
                types.computeIfAbsent(ends, key -> new ArrayList<>()).add(type.name());
            }
        });
        Map<String, Integer> positions = new HashMap<>();
        graph.systems().forEach(system -> positions.put(system.id(), positions.size()));
        List<Link> links = new ArrayList<>();
        types.forEach((ends, labels) -> links.add(new Link(
                Objects.requireNonNull(positions.get(ends.from())),
                Objects.requireNonNull(positions.get(ends.to())),
                ends.kind(),
                List.copyOf(labels))));
        return links;
    }
}
