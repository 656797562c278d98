package dev.mecs.processor.javac;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A static initialiser, split by the fields that it gives a value. The logger or start time beside a system, or the
 * table of sines beside a library's square root, is then no concern of the simulation's, unless that reads it.
 *
 * @param always what runs for its effects: the calls of static blocks, and all of an enum's
 * @param byField what only computes one field's value, or fills the object in it
 */
record Initialisers(Set<Use> always, Map<String, Set<Use>> byField) {
    static Initialisers of(MethodCode initialiser) {
        Set<Use> always = new LinkedHashSet<>(initialiser.uses());
        Map<String, Set<Use>> byField = new HashMap<>();
        String owner = initialiser.owner().name();
        IdentityHashMap<Object, String> fieldByObject = new IdentityHashMap<>();
        List<Use> uses = initialiser.owner().is(ClassCode.Trait.ENUM) ? List.of() : initialiser.uses();
        for (Use use : uses) {
            if (use.kind() == Use.Kind.WRITE_STATIC && use.target().owner().equals(owner)) {
                Value.withParts(use.operands()).stream()
                        .filter(Initialisers::isNew)
                        .forEach(made -> fieldByObject.putIfAbsent(made, use.name()));
            }
        }
        for (Use use : uses) {
            String field =
                    use.kind() == Use.Kind.WRITE_STATIC && use.target().owner().equals(owner)
                            ? use.name()
                            : use.kind() == Use.Kind.STORE ? fieldHolding(use.operand(0), owner, fieldByObject) : null;
            if (field != null) {
                Set<Use> parts = Value.feeders(use.operands());
                parts.add(use);
                byField.computeIfAbsent(field, name -> new LinkedHashSet<>()).addAll(parts);
                always.removeAll(parts);
            }
        }
        if (initialiser.owner().fields().containsKey("$assertionsDisabled")) {
            always.removeIf(use -> use.name().equals("desiredAssertionStatus"));
        }
        always.addAll(Value.feeders(
                always.stream().flatMap(use -> use.operands().stream()).toList()));
        if (always.stream().allMatch(use -> use.kind() == Use.Kind.READ_STATIC)) {
            // Only conditions are left, and those can matter only to the fields.
            byField.values().forEach(parts -> parts.addAll(always));
            always.clear();
        }
        return new Initialisers(always, byField);
    }

    private static boolean isNew(Value value) {
        return value instanceof Value.NewArray
                || (value instanceof Value.Result result && result.use().kind() == Use.Kind.NEW);
    }

    private static @Nullable String fieldHolding(
            Value object, String owner, IdentityHashMap<Object, String> fieldByObject) {
        if (object instanceof Value.Held held) return fieldHolding(held.holder(), owner, fieldByObject);
        return object instanceof Value.Result read
                        && read.use().kind() == Use.Kind.READ_STATIC
                        && read.use().target().owner().equals(owner)
                ? read.use().name()
                : fieldByObject.get(object);
    }
}
