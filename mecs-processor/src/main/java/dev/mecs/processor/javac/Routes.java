package dev.mecs.processor.javac;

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
 * Every way in which one thing led to another in a {@link CallGraph}. A node is a use, a method, or what stands between
 * them: a virtual method's {@link Member}, a class that is initialised, or an {@link Instance}.
 */
final class Routes {
    /** The node for making an object of a class, after which the JDK may call it back. */
    record Instance(String type) {}

    private final Set<MethodCode> roots = new LinkedHashSet<>();
    private final Set<Instance> shared = new HashSet<>();
    private final Map<Object, Set<Object>> next = new LinkedHashMap<>();
    private final Map<Object, Set<Object>> previous = new LinkedHashMap<>();

    void addRoot(MethodCode root) {
        roots.add(root);
    }

    /** Notes that a class's methods also run on objects that no use of its own constructor makes. */
    void addShared(Instance instance) {
        shared.add(instance);
    }

    void link(Object from, Object to) {
        next.computeIfAbsent(from, key -> new LinkedHashSet<>()).add(to);
        previous.computeIfAbsent(to, key -> new LinkedHashSet<>()).add(from);
    }

    /** The nodes from which such a use can be got to. */
    Set<Object> leadingTo(Predicate<Use> wanted) {
        Set<Object> found = new HashSet<>();
        Deque<Object> open = new ArrayDeque<>(previous.keySet().stream()
                .filter(node -> node instanceof Use use && wanted.test(use))
                .toList());
        while (!open.isEmpty()) {
            Object node = open.pop();
            if (found.add(node)) open.addAll(previous.getOrDefault(node, Set.of()));
        }
        return found;
    }

    /**
     * A function from a use to the ways there that pass only these uses. One in source has one way. One in a class file
     * has a way for each place in source that leads to it, since each of those has to change.
     */
    Function<Use, List<Step>> through(Predicate<Use> passable) {
        Map<Object, Optional<Step>> shortest = shortestWays(passable);
        return use -> {
            if (!shortest.containsKey(use)) return List.of();
            // A virtual method leads to every implementation, so its callers are blamed only if no other way is found.
            List<Step> certain = waysTo(use, shortest, node -> !(node instanceof Member));
            return certain.isEmpty() ? waysTo(use, shortest, node -> true) : certain;
        };
    }

    private Map<Object, Optional<Step>> shortestWays(Predicate<Use> passable) {
        Map<Object, Optional<Step>> shortest = new HashMap<>();
        // A virtual method leads to a class's body only once an object of that class is made on a passable way.
        Map<Object, List<Object>> waiting = new HashMap<>();
        roots.forEach(root -> shortest.put(root, Optional.empty()));
        for (Deque<Object> open = new ArrayDeque<>(roots); !open.isEmpty(); ) {
            Object node = open.pop();
            Optional<Step> way = shortest.getOrDefault(node, Optional.empty());
            Optional.ofNullable(waiting.remove(node)).ifPresent(open::addAll);
            for (Object later : next.getOrDefault(node, Set.of())) {
                if (shortest.containsKey(later)) continue;
                Instance needed = node instanceof Member ? neededFor(later) : null;
                if (needed != null && !shortest.containsKey(needed)) {
                    waiting.computeIfAbsent(needed, key -> new ArrayList<>()).add(node);
                } else if (!(later instanceof Use use)) {
                    // It adds no step to the chain, so it goes before the uses that wait.
                    shortest.put(later, way);
                    open.addFirst(later);
                } else if (passable.test(use)) {
                    shortest.put(later, Optional.of(new Step(use, way.orElse(null))));
                    open.addLast(later);
                }
            }
        }
        return shortest;
    }

    /** A method that a subclass inherits, or whose object the host supplies, has no one place that it depends on. */
    private @Nullable Instance neededFor(Object node) {
        Instance instance =
                node instanceof MethodCode method ? new Instance(method.owner().name()) : null;
        return previous.containsKey(instance) && !shared.contains(instance) ? instance : null;
    }

    private List<Step> waysTo(Use goal, Map<Object, Optional<Step>> shortest, Predicate<Object> followed) {
        List<Step> ways = new ArrayList<>();
        Map<Object, Object> onward = new HashMap<>(Map.of(goal, goal));
        for (Deque<Object> open = new ArrayDeque<>(List.of(goal)); !open.isEmpty(); ) {
            Object node = open.pop();
            boolean inSource = node instanceof Use use && use.inSource();
            if (inSource || (node instanceof MethodCode method && roots.contains(method))) {
                Step way = shortest.getOrDefault(node, Optional.empty()).orElse(null);
                for (Object at = node; !at.equals(goal); ) {
                    at = Objects.requireNonNull(onward.get(at));
                    if (at instanceof Use use) way = new Step(use, way);
                }
                ways.add(Objects.requireNonNull(way));
            }
            for (Object earlier : inSource ? Set.of() : previous.getOrDefault(node, Set.of())) {
                if (shortest.containsKey(earlier)
                        && followed.test(earlier)
                        && onward.putIfAbsent(earlier, node) == null) {
                    open.add(earlier);
                }
            }
        }
        return ways;
    }
}
