package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds {@code ==} and {@code !=} between entities. Two equal handles may or may not be the same object, so the result
 * can differ between runs.
 */
final class EntityIdentityCheck {
    private EntityIdentityCheck() {}

    static Optional<Violation> check(Call call) {
        Operation operation = call.operation();
        if (operation.kind() != Operation.Kind.COMPARE
                || !isEntity(call, 0)
                || !isEntity(call, 1)
                || isEqualsFastPath(operation)) {
            return Optional.empty();
        }
        boolean withNone = operation.operands().stream()
                .anyMatch(operand -> operand instanceof Value.Result read
                        && read.operation().target().is(Member.ENTITY, "NONE"));
        return Optional.of(new Violation(
                call.path(),
                withNone ? "== or != on Entity.NONE" : "== or != on two Entity values",
                "it compares objects, and equal entities may or may not be the same object",
                withNone ? "Use entity.isNone()." : "Use first.equals(second), or Objects.equals if one may be null."));
    }

    /** An {@code IdentityHashMap} compares its keys with {@code ==}. */
    static Optional<Violation> checkLookup(Call call) {
        return call.operands().size() > 1
                        && call.objects(1).anyMatch(key -> key.type.equals(Member.ENTITY))
                        && HeapObject.withBacking(call.objects(0)).stream()
                                .anyMatch(map -> map.type.equals("java/util/IdentityHashMap"))
                ? Optional.of(new Violation(
                        call.path(),
                        "an Entity as the key of an IdentityHashMap",
                        "it compares objects, and equal entities may or may not be the same object",
                        "Use a HashMap or a LinkedHashMap."))
                : Optional.empty();
    }

    private static boolean isEntity(Call call, int operand) {
        return call.operation().operand(operand).type().equals(Member.ENTITY)
                || call.objects(operand).anyMatch(object -> object.type.equals(Member.ENTITY));
    }

    /**
     * {@code a == b || a.equals(b)} has the same outcome either way. Generic code often does the two on separate lines,
     * or lets its caller choose.
     */
    private static boolean isEqualsFastPath(Operation comparison) {
        boolean generic = comparison.operands().stream()
                .allMatch(operand -> operand.type().equals(Member.OBJECT));
        return comparison.method().operations().stream()
                .filter(call -> call.name().equals("equals"))
                .anyMatch(call -> generic
                        || (call.site().line() == comparison.site().line()
                                && holdsAll(call.operands(), comparison.operands())));
    }

    private static boolean holdsAll(List<Value> values, List<Value> wanted) {
        Set<Value> byIdentity = Value.newSet();
        byIdentity.addAll(values);
        return byIdentity.containsAll(wanted);
    }
}
