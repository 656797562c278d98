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

/** A graph's links, and an order of its systems in which only the links that close a cycle point backward. */
final class Flow {
    /** With more links than this, a drawing is easier to read without those that others imply. */
    private static final int MAX_UNTHINNED = 60;

    private final List<Link> links;
    private final List<List<Link>> outgoing = new ArrayList<>();
    private final List<Integer> order = new ArrayList<>();
    private final int[] ranks;
    private final Set<Link> implied = new HashSet<>();

    Flow(SystemGraph graph) {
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
        if (links.size() > MAX_UNTHINNED) {
            findImplied();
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

    /** Whether a longer way leads between its ends, in a graph so large that the link is left out. */
    boolean isImplied(Link link) {
        return implied.contains(link);
    }

    /** Adds the systems in and after cycles, by a depth-first search that keeps its own stack: chains can be long. */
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

    private void findImplied() {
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
                    .forEach(implied::add);
            forward.forEach(link -> reached.set(link.to()));
            reach[system] = reached;
        }
    }
}
