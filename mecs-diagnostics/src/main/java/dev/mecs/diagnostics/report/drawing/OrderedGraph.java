package dev.mecs.diagnostics.report.drawing;

import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Prepares a system graph for drawing: it orders the systems and finds the transitive links. Only links that close a
 * cycle point backward in the order.
 */
final class OrderedGraph {
    /** With more links than this, a drawing is easier to read without the transitive ones. */
    private static final int MAX_LINKS_SHOWN_IN_FULL = 60;

    private final List<Link> links;
    private final List<List<Link>> outgoing = new ArrayList<>();
    private final List<Integer> order = new ArrayList<>();
    private final int[] ranks;
    private final Set<Link> transitive = new HashSet<>();

    OrderedGraph(SystemGraph graph) {
        Map<String, Integer> positions = new HashMap<>();
        for (SystemNode system : graph.systems()) {
            positions.put(system.id(), outgoing.size());
            outgoing.add(new ArrayList<>());
        }
        links = Link.allOf(graph);
        links.stream()
                .filter(link -> link.kind() != Link.Kind.CONFLICT)
                .forEach(link -> outgoing.get(link.from()).add(link));

        graph.order().forEach(system -> order.add(Objects.requireNonNull(positions.get(system.id()))));
        orderTheRest();
        ranks = new int[order.size()];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[order.get(rank)] = rank;
        }
        if (links.size() > MAX_LINKS_SHOWN_IN_FULL) {
            findTransitive();
        }
    }

    List<Link> links() {
        return links;
    }

    List<Integer> order() {
        return order;
    }

    int rank(int system) {
        return ranks[system];
    }

    boolean isBackward(Link link) {
        return ranks[link.from()] > ranks[link.to()];
    }

    /** Whether the link is hidden, because the graph is large and a longer path connects the same systems. */
    boolean isTransitive(Link link) {
        return transitive.contains(link);
    }

    /**
     * Adds the systems in and after cycles, in depth-first order. The search is iterative, since a long chain would
     * overflow the call stack.
     */
    private void orderTheRest() {
        BitSet seen = new BitSet();
        order.forEach(seen::set);
        int[] followed = new int[outgoing.size()];
        Deque<Integer> path = new ArrayDeque<>();
        Deque<Integer> finished = new ArrayDeque<>();
        for (int root = seen.nextClearBit(0); root < outgoing.size(); root = seen.nextClearBit(root)) {
            seen.set(root);
            path.push(root);
            while (!path.isEmpty()) {
                int system = path.element();
                if (followed[system] == outgoing.get(system).size()) {
                    finished.push(path.pop());
                } else {
                    int next = outgoing.get(system).get(followed[system]++).to();
                    if (!seen.get(next)) {
                        seen.set(next);
                        path.push(next);
                    }
                }
            }
        }
        order.addAll(finished);
    }

    private void findTransitive() {
        BitSet[] reach = new BitSet[ranks.length];
        for (int rank = ranks.length - 1; rank >= 0; rank--) {
            int system = order.get(rank);
            List<Link> forward = outgoing.get(system).stream()
                    .filter(link -> !isBackward(link))
                    .toList();
            BitSet reached = new BitSet();
            forward.forEach(link -> reached.or(reach[link.to()]));
            forward.stream()
                    .filter(link -> link.kind() == Link.Kind.FLOW && reached.get(link.to()))
                    .forEach(transitive::add);
            forward.forEach(link -> reached.set(link.to()));
            reach[system] = reached;
        }
    }
}
