package dev.mecs.processor.analysis.callgraph;

import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The edges of a {@link CallGraph}, and the search for call paths along them. A node is an operation, a method, a
 * virtual method's {@link Member}, the name of a class that is initialised, or an {@link Instance}.
 */
public final class Edges {
    /** The node for making an object of a class, after which the JDK may call it back. */
    record Instance(String type) {}

    private final Set<MethodCode> roots = new LinkedHashSet<>();
    private final Set<Instance> shared = new HashSet<>();
    private final Map<Object, Set<Object>> next = new LinkedHashMap<>();
    private final Map<Object, Set<Object>> previous = new LinkedHashMap<>();

    void addRoot(MethodCode root) {
        roots.add(root);
    }

    /** Notes that a class's methods may also run on objects of a subclass, or on objects that the host supplies. */
    void addShared(Instance instance) {
        shared.add(instance);
    }

    void link(Object from, Object to) {
        next.computeIfAbsent(from, key -> new LinkedHashSet<>()).add(to);
        previous.computeIfAbsent(to, key -> new LinkedHashSet<>()).add(from);
    }

    /** Returns the nodes from which a matching operation is reachable. */
    public Set<Object> leadingTo(Predicate<Operation> wanted) {
        return Reachable.from(
                previous.keySet().stream()
                        .filter(node -> node instanceof Operation operation && wanted.test(operation)),
                node -> previous.getOrDefault(node, Set.of()).stream());
    }

    /**
     * Returns a function that gives the call paths to an operation through passable operations only. An operation in
     * source has one path. One in a class file has a path for each call in source that leads to it, since each of those
     * must change.
     */
    Function<Operation, List<CallPath>> through(Predicate<Operation> passable) {
        Map<Object, Optional<CallPath>> shortest = shortestPaths(passable);
        return operation -> {
            if (!shortest.containsKey(operation)) return List.of();
            // A virtual method leads to every implementation, so paths through one are used only if there is no other.
            List<CallPath> certain = pathsTo(operation, shortest, node -> !(node instanceof Member));
            return certain.isEmpty() ? pathsTo(operation, shortest, node -> true) : certain;
        };
    }

    private Map<Object, Optional<CallPath>> shortestPaths(Predicate<Operation> passable) {
        Map<Object, Optional<CallPath>> shortest = new HashMap<>();
        // A virtual method leads to a class's body only once a passable path has instantiated that class.
        Map<Object, List<Object>> waiting = new HashMap<>();
        roots.forEach(root -> shortest.put(root, Optional.empty()));
        for (Deque<Object> open = new ArrayDeque<>(roots); !open.isEmpty(); ) {
            Object node = open.pop();
            Optional<CallPath> path = shortest.getOrDefault(node, Optional.empty());
            Optional.ofNullable(waiting.remove(node)).ifPresent(open::addAll);
            for (Object later : next.getOrDefault(node, Set.of())) {
                if (shortest.containsKey(later)) continue;
                Instance needed = node instanceof Member ? neededFor(later) : null;
                if (needed != null && !shortest.containsKey(needed)) {
                    waiting.computeIfAbsent(needed, key -> new ArrayList<>()).add(node);
                } else if (!(later instanceof Operation operation)) {
                    // This node does not lengthen the path, so it goes to the front of the queue.
                    shortest.put(later, path);
                    open.addFirst(later);
                } else if (passable.test(operation)) {
                    shortest.put(later, Optional.of(new CallPath(operation, path.orElse(null))));
                    open.addLast(later);
                }
            }
        }
        return shortest;
    }

    /**
     * Returns the instantiation that must be reached before a method can run, or null if the method is inherited or the
     * host supplies its object.
     */
    private @Nullable Instance neededFor(Object node) {
        Instance instance =
                node instanceof MethodCode method ? new Instance(method.owner().name()) : null;
        return previous.containsKey(instance) && !shared.contains(instance) ? instance : null;
    }

    private List<CallPath> pathsTo(
            Operation goal, Map<Object, Optional<CallPath>> shortest, Predicate<Object> followed) {
        List<CallPath> paths = new ArrayList<>();
        Map<Object, Object> onward = new HashMap<>(Map.of(goal, goal));
        for (Deque<Object> open = new ArrayDeque<>(List.of(goal)); !open.isEmpty(); ) {
            Object node = open.pop();
            boolean inSource = node instanceof Operation operation && operation.inSource();
            if (inSource || (node instanceof MethodCode method && roots.contains(method))) {
                CallPath path = shortest.getOrDefault(node, Optional.empty()).orElse(null);
                for (Object at = node; !at.equals(goal); ) {
                    at = Objects.requireNonNull(onward.get(at));
                    if (at instanceof Operation operation) path = new CallPath(operation, path);
                }
                paths.add(Objects.requireNonNull(path));
            }
            for (Object earlier : inSource ? Set.of() : previous.getOrDefault(node, Set.of())) {
                if (shortest.containsKey(earlier)
                        && followed.test(earlier)
                        && onward.putIfAbsent(earlier, node) == null) {
                    open.add(earlier);
                }
            }
        }
        return paths;
    }
}
