package dev.mecs.processor.javac;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A use that a walk reached, after the one that led to its method. The first of a chain has none. */
record Step(Use use, @Nullable Step previous) {
    private static final int MAX_SHOWN = 24;

    /** This step and those before it, last first. */
    Stream<Step> back() {
        return Stream.iterate(this, Objects::nonNull, Step::previous);
    }

    MethodCode root() {
        return back().reduce(this, (later, earlier) -> earlier).use().method();
    }

    /** The last use of the chain that this compilation has in source. */
    Optional<Use> lastInSource() {
        return back().map(Step::use).filter(Use::inSource).findFirst();
    }

    /** A line for each method from the root down, with the place where it goes on. */
    List<String> chain() {
        Deque<String> lines = new ArrayDeque<>();
        String later = "";
        for (Use each : back().map(Step::use).toList()) {
            // A lambda, or a field's initialiser, goes by the name of the method that leads to it.
            if (!each.method().label().equals(later)) lines.addFirst(describe(each));
            later = each.method().label();
        }
        List<String> chain = new ArrayList<>(lines);
        if (chain.size() > MAX_SHOWN) {
            List<String> middle = chain.subList(MAX_SHOWN / 2, chain.size() - MAX_SHOWN / 2 + 1);
            String gap = "... " + middle.size() + " more";
            middle.clear();
            middle.add(gap);
        }
        return chain;
    }

    static String describe(Use use) {
        String file = use.method().owner().file();
        int line = use.place().line();
        return use.method().label() + (file.isEmpty() ? "" : " (" + file + (line == 0 ? "" : ":" + line) + ")");
    }
}
