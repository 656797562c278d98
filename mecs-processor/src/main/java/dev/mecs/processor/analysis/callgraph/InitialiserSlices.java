package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A static initialiser, sliced by the field that each part computes. A slice counts as the simulation's code only if
 * the simulation reads its field. So a logger beside a system, or a table of sines beside a library's square root, is
 * not reported.
 *
 * @param always what runs for its effects: the calls of static blocks, and all of an enum's
 * @param byField what only computes one field's value, or fills the object in it
 */
record InitialiserSlices(Set<Operation> always, Map<String, Set<Operation>> byField) {
    static InitialiserSlices of(MethodCode initialiser) {
        Set<Operation> always = new LinkedHashSet<>(initialiser.operations());
        Map<String, Set<Operation>> byField = new HashMap<>();
        String owner = initialiser.owner().name();
        IdentityHashMap<Object, String> fieldByObject = new IdentityHashMap<>();
        List<Operation> operations =
                initialiser.owner().is(ClassCode.Trait.ENUM) ? List.of() : initialiser.operations();
        for (Operation operation : operations) {
            if (operation.kind() == Operation.Kind.WRITE_STATIC
                    && operation.target().owner().equals(owner)) {
                Value.withParts(operation.operands()).stream()
                        .filter(InitialiserSlices::isNew)
                        .forEach(made -> fieldByObject.putIfAbsent(made, operation.name()));
            }
        }
        for (Operation operation : operations) {
            String field = operation.kind() == Operation.Kind.WRITE_STATIC
                            && operation.target().owner().equals(owner)
                    ? operation.name()
                    : operation.kind() == Operation.Kind.STORE
                            ? fieldHolding(operation.operand(0), owner, fieldByObject)
                            : null;
            if (field != null) {
                Set<Operation> parts = Value.producers(operation.operands());
                parts.add(operation);
                byField.computeIfAbsent(field, name -> new LinkedHashSet<>()).addAll(parts);
                always.removeAll(parts);
            }
        }
        if (initialiser.owner().fields().containsKey("$assertionsDisabled")) {
            always.removeIf(operation -> operation.name().equals("desiredAssertionStatus"));
        }
        always.addAll(Value.producers(always.stream()
                .flatMap(operation -> operation.operands().stream())
                .toList()));
        if (always.stream().allMatch(operation -> operation.kind() == Operation.Kind.READ_STATIC)) {
            // Only conditions are left, and those can matter only to the fields.
            byField.values().forEach(parts -> parts.addAll(always));
            always.clear();
        }
        return new InitialiserSlices(always, byField);
    }

    private static boolean isNew(Value value) {
        return value instanceof Value.NewArray
                || (value instanceof Value.Result result && result.operation().kind() == Operation.Kind.NEW);
    }

    private static @Nullable String fieldHolding(
            Value object, String owner, IdentityHashMap<Object, String> fieldByObject) {
        if (object instanceof Value.Load held) return fieldHolding(held.holder(), owner, fieldByObject);
        return object instanceof Value.Result read
                        && read.operation().kind() == Operation.Kind.READ_STATIC
                        && read.operation().target().owner().equals(owner)
                ? read.operation().name()
                : fieldByObject.get(object);
    }
}
