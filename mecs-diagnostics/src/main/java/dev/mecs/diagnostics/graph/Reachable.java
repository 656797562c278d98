package dev.mecs.diagnostics.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Breadth-first search in any graph whose nodes have {@code equals}. */
public final class Reachable {
    private Reachable() {}

    /** The first nodes and all that {@code next} leads to from them, nearest first. The caller may change the set. */
    public static <T> Set<T> from(Stream<? extends T> first, Function<T, Stream<? extends T>> next) {
        Set<T> found = new LinkedHashSet<>();
        for (Deque<T> open = new ArrayDeque<>(first.toList()); !open.isEmpty(); ) {
            T node = open.pop();
            if (found.add(node)) next.apply(node).forEach(open::add);
        }
        return found;
    }
}
