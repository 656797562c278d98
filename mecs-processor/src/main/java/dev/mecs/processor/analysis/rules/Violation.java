package dev.mecs.processor.analysis.rules;

import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A reachable operation that breaks a rule, with the phrases for its diagnostic.
 *
 * @param verb what the method does to it
 * @param what the offending call, field or type
 * @param why completes a sentence about it
 * @param fix what to do instead
 */
public record Violation(CallPath path, String verb, String what, String why, String fix) {
    public Violation(CallPath path, String what, String why, String fix) {
        this(path, "uses", what, why, fix);
    }

    /** The same violation, reached by another call path. */
    public Violation at(CallPath other) {
        return new Violation(other, verb, what, why, fix);
    }

    /**
     * Removes duplicates, and sorts by source position. Violations inside a library count once for each call into it,
     * since the user can change only that call.
     */
    public static Stream<Violation> distinct(List<Violation> violations, Function<Violation, Object> keyInSource) {
        Map<Object, Violation> distinct = new LinkedHashMap<>();
        for (Violation violation : violations) {
            CallPath path = violation.path();
            distinct.putIfAbsent(
                    path.operation().inSource()
                            ? keyInSource.apply(violation)
                            : path.lastInSource().<Object>map(Operation::site).orElse(path.root()),
                    violation);
        }
        return distinct.values().stream()
                .sorted(Comparator.comparing((Violation violation) -> Member.topLevel(
                                violation.shown().method().owner().name()))
                        .thenComparing(violation -> violation.shown().site().line()));
    }

    /** The operation that it is reported on. */
    Operation shown() {
        return path.lastInSource().orElse(path.operation());
    }
}
