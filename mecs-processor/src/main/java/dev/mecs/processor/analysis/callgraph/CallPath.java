package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path through the call graph from a root to an operation, as a linked list that starts at the operation.
 * {@code previous} is the path to the call of the operation's method, or null in a root.
 */
public record CallPath(Operation operation, @Nullable CallPath previous) {
    private static final int MAX_SHOWN = 24;

    /** This path and each of its prefixes, longest first. */
    public Stream<CallPath> backwards() {
        return Stream.iterate(this, Objects::nonNull, CallPath::previous);
    }

    public MethodCode root() {
        return backwards().reduce(this, (later, earlier) -> earlier).operation().method();
    }

    /** The last operation of the path that this compilation has in source. */
    public Optional<Operation> lastInSource() {
        return backwards().map(CallPath::operation).filter(Operation::inSource).findFirst();
    }

    /** Formats the path for a diagnostic: a line for each method from the root down, with the position of its call. */
    public List<String> lines() {
        Deque<String> frames = new ArrayDeque<>();
        String later = "";
        for (Operation each : backwards().map(CallPath::operation).toList()) {
            // A lambda, or a field's initialiser, goes by the name of the method that leads to it.
            if (!each.method().label().equals(later)) frames.addFirst(describe(each));
            later = each.method().label();
        }
        List<String> lines = new ArrayList<>(frames);
        if (lines.size() > MAX_SHOWN) {
            List<String> middle = lines.subList(MAX_SHOWN / 2, lines.size() - MAX_SHOWN / 2 + 1);
            String gap = "... " + middle.size() + " more";
            middle.clear();
            middle.add(gap);
        }
        return lines;
    }

    public static String describe(Operation operation) {
        String file = operation.method().owner().file();
        int line = operation.site().line();
        return operation.method().label() + (file.isEmpty() ? "" : " (" + file + (line == 0 ? "" : ":" + line) + ")");
    }
}
