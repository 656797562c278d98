package dev.mecs.diagnostics.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The dependency graph of a game's systems, which gives their order and finds write conflicts and cycles. An edge leads
 * from each type's writer to its readers. A type with several writers has no edges, so that a conflict is not also
 * reported as a cycle.
 */
public final class SystemGraph {
    /** The reader must run after the writer, because of the type. */
    public record Edge(SystemNode writer, DataType type, SystemNode reader) {}

    private record Arc(int from, DataType type, int to) {}

    private final List<SystemNode> systems;
    private final Map<DataType, List<Integer>> writers = new LinkedHashMap<>();
    private final List<List<Arc>> outgoing = new ArrayList<>();

    /** The graph of these systems. Where no edge orders two of them, the earlier in the list runs first. */
    public SystemGraph(List<SystemNode> systems) {
        this.systems = List.copyOf(systems);
        for (int node = 0; node < systems.size(); node++) {
            outgoing.add(new ArrayList<>());
            for (DataType type : new LinkedHashSet<>(systems.get(node).writes())) {
                writers.computeIfAbsent(type, key -> new ArrayList<>()).add(node);
            }
        }
        for (int node = 0; node < systems.size(); node++) {
            for (DataType type : systems.get(node).reads()) {
                List<Integer> from = writers.getOrDefault(type, List.of());
                if (from.size() == 1 && from.get(0) != node) {
                    outgoing.get(from.get(0)).add(new Arc(from.get(0), type, node));
                }
            }
        }
    }

    /** The systems, as they were given. */
    public List<SystemNode> systems() {
        return systems;
    }

    /** Every edge, once, by writer and then by reader. */
    public List<Edge> edges() {
        return outgoing.stream()
                .flatMap(List::stream)
                .distinct()
                .map(this::edge)
                .toList();
    }

    private Edge edge(Arc arc) {
        return new Edge(systems.get(arc.from()), arc.type(), systems.get(arc.to()));
    }

    /** The types that several systems write, with those systems. */
    public Map<DataType, List<SystemNode>> conflicts() {
        Map<DataType, List<SystemNode>> conflicts = writers();
        conflicts.values().removeIf(nodes -> nodes.size() == 1);
        return conflicts;
    }

    /** Whether there is neither a conflict nor a cycle, so that {@link #order} is how a tick runs. */
    public boolean isRunnable() {
        return conflicts().isEmpty() && sorted().size() == systems.size();
    }

    /** The systems that write each type. */
    public Map<DataType, List<SystemNode>> writers() {
        Map<DataType, List<SystemNode>> named = new LinkedHashMap<>();
        writers.forEach((type, nodes) ->
                named.put(type, nodes.stream().map(systems::get).toList()));
        return named;
    }

    /** The order in which the systems run. Those in or after a cycle are missing. */
    public List<SystemNode> order() {
        return sorted().stream().map(systems::get).toList();
    }

    /**
     * Whether two systems could run either way round, if the list were reordered only among systems of equal rank.
     *
     * @param rank must not decrease along the list
     */
    public boolean mayRunEitherWay(SystemNode one, SystemNode other, ToIntFunction<SystemNode> rank) {
        int first = systems.indexOf(one);
        int second = systems.indexOf(other);
        return mayRunBefore(first, second, rank) && mayRunBefore(second, first, rank);
    }

    /**
     * Sorts with the first system and its dependencies as early as possible, and the second and its dependencies as
     * late as possible.
     */
    private boolean mayRunBefore(int first, int second, ToIntFunction<SystemNode> rank) {
        int[] priority = new int[systems.size()];
        for (int node = 0; node < priority.length; node++) {
            Set<Integer> after = reachableFrom(node).keySet();
            priority[node] =
                    node == first || after.contains(first) ? 0 : node == second || after.contains(second) ? 2 : 1;
        }
        List<Integer> order = sorted(Comparator.<Integer>comparingInt(node -> rank.applyAsInt(systems.get(node)))
                .thenComparingInt(node -> priority[node]));
        return order.indexOf(first) < order.indexOf(second);
    }

    private List<Integer> sorted() {
        return sorted(Comparator.naturalOrder());
    }

    private List<Integer> sorted(Comparator<Integer> preference) {
        int[] waitingFor = new int[systems.size()];
        outgoing.forEach(arcs -> arcs.forEach(arc -> waitingFor[arc.to()]++));
        Queue<Integer> ready = new PriorityQueue<>(preference);
        IntStream.range(0, systems.size()).filter(node -> waitingFor[node] == 0).forEach(ready::add);
        List<Integer> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            int node = ready.remove();
            order.add(node);
            for (Arc arc : outgoing.get(node)) {
                if (--waitingFor[arc.to()] == 0) {
                    ready.add(arc.to());
                }
            }
        }
        return order;
    }

    /** For each group of systems that all depend on each other, its shortest cycle, starting at its first system. */
    public List<List<Edge>> cycles() {
        Set<Integer> ordered = new HashSet<>(sorted());
        Map<Integer, Map<Integer, Arc>> searches = new TreeMap<>();
        for (int node = 0; node < systems.size(); node++) {
            if (!ordered.contains(node)) {
                searches.put(node, reachableFrom(node));
            }
        }
        Map<Integer, List<Edge>> shortestByGroup = new TreeMap<>();
        searches.forEach((node, reached) -> {
            if (reached.containsKey(node)) {
                int group = reached.keySet().stream()
                        .filter(other -> searches.getOrDefault(other, Map.of()).containsKey(node))
                        .min(Integer::compare)
                        .orElseThrow();
                shortestByGroup.merge(
                        group, cycleThrough(node, reached), (first, next) -> next.size() < first.size() ? next : first);
            }
        });
        return List.copyOf(shortestByGroup.values());
    }

    /** The arc by which a breadth-first search first reaches each node. The start is among them if it is in a cycle. */
    private Map<Integer, Arc> reachableFrom(int start) {
        Map<Integer, Arc> reached = new HashMap<>();
        Queue<Integer> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty()) {
            for (Arc arc : outgoing.get(frontier.remove())) {
                if (reached.putIfAbsent(arc.to(), arc) == null) {
                    frontier.add(arc.to());
                }
            }
        }
        return reached;
    }

    private List<Edge> cycleThrough(int start, Map<Integer, Arc> reached) {
        Deque<Edge> edges = new ArrayDeque<>();
        int node = start;
        do {
            Arc arc = Objects.requireNonNull(reached.get(node));
            edges.addFirst(edge(arc));
            node = arc.from();
        } while (node != start);
        return List.copyOf(edges);
    }
}
