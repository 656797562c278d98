package dev.mecs.processor.javac;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds {@code ==} and {@code !=} between entities. Whether two equal handles are one object is an accident. */
final class EntityIdentity {
    private EntityIdentity() {}


    static Optional<Offence> check(Call call) {
        Use use = call.use();
        if (use.kind() != Use.Kind.COMPARE || !isEntity(call, 0) || !isEntity(call, 1) || isShortCut(use)) {
            return Optional.empty();
        }
        boolean withNone = use.operands().stream()
                .anyMatch(operand -> operand instanceof Value.Result read
                        && read.use().target().is(Member.ENTITY, "NONE"));
        return Optional.of(new Offence(
                call.step(),
                withNone ? "== or != on Entity.NONE" : "== or != on two Entity values",
                "it compares objects, and equal entities may or may not be the same object",
                withNone ? "Use entity.isNone()." : "Use first.equals(second), or Objects.equals if one may be null."));
    }

    /** An {@code IdentityHashMap} compares its keys with {@code ==}. */
    static Optional<Offence> checkLookup(Call call) {
        return call.operands().size() > 1
                        && call.objects(1).anyMatch(key -> key.type.equals(Member.ENTITY))
                        && HeapObject.withBacking(call.objects(0)).stream()
                                .anyMatch(map -> map.type.equals("java/util/IdentityHashMap"))
                ? Optional.of(new Offence(
                        call.step(),
                        "an Entity as the key of an IdentityHashMap",
                        "it compares objects, and equal entities may or may not be the same object",
                        "Use a HashMap or a LinkedHashMap."))
                : Optional.empty();
    }

    private static boolean isEntity(Call call, int operand) {
        return call.use().operand(operand).type().equals(Member.ENTITY)
                || call.objects(operand).anyMatch(object -> object.type.equals(Member.ENTITY));
    }

    /**
     * {@code a == b || a.equals(b)} has the same outcome either way. Generic code often does the two on separate lines,
     * or lets its caller choose.
     */
    private static boolean isShortCut(Use comparison) {
        boolean generic = comparison.operands().stream()
                .allMatch(operand -> operand.type().equals(Member.OBJECT));
        return comparison.method().uses().stream()
                .filter(call -> call.name().equals("equals"))
                .anyMatch(call -> generic
                        || (call.place().line() == comparison.place().line()
                                && holdsAll(call.operands(), comparison.operands())));
    }

    private static boolean holdsAll(List<Value> values, List<Value> wanted) {
        Set<Value> byIdentity = Value.newSet();
        byIdentity.addAll(values);
        return byIdentity.containsAll(wanted);
    }
}
