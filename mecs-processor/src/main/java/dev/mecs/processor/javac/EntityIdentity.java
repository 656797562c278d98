package dev.mecs.processor.javac;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds {@code ==} and {@code !=} between entities. Whether two equal handles are one object is an accident. */
final class EntityIdentity {
    private EntityIdentity() {}

    static Optional<Offence> check(Step step) {
        Use use = step.use();
        if (use.kind() != Use.Kind.COMPARE || isShortCut(use)) {
            return Optional.empty();
        }
        boolean withNone = use.operands().stream()
                .anyMatch(operand -> operand instanceof Value.Result read
                        && read.use().target().is(Member.ENTITY, "NONE"));
        return Optional.of(new Offence(
                step,
                withNone ? "== or != on Entity.NONE" : "== or != on two Entity values",
                "it compares objects, and equal entities may or may not be the same object",
                withNone ? "Use entity.isNone()." : "Use first.equals(second), or Objects.equals if one may be null."));
    }

    /** {@code a == b || a.equals(b)} has the same outcome either way. */
    private static boolean isShortCut(Use comparison) {
        return comparison.method().uses().stream()
                .filter(call -> call.name().equals("equals")
                        && call.place().line() == comparison.place().line())
                .anyMatch(call -> holdsAll(call.operands(), comparison.operands()));
    }

    private static boolean holdsAll(List<Value> values, List<Value> wanted) {
        Set<Value> byIdentity = Value.newSet();
        byIdentity.addAll(values);
        return byIdentity.containsAll(wanted);
    }
}
