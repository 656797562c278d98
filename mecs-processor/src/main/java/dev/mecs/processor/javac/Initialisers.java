package dev.mecs.processor.javac;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A static initialiser, split by the fields that it gives a value. The logger or start time beside a system is then no
 * concern of the simulation's, unless that reads it.
 *
 * @param always what runs for its effects: static blocks, and all of an enum's
 * @param byField what only computes one field's value
 */
record Initialisers(Set<Use> always, Map<String, Set<Use>> byField) {
    static Initialisers of(MethodCode initialiser) {
        Set<Use> always = new LinkedHashSet<>(initialiser.uses());
        Map<String, Set<Use>> byField = new HashMap<>();
        for (Use use : initialiser.owner().is(ClassCode.Trait.ENUM) ? List.<Use>of() : initialiser.uses()) {
            if (use.kind() == Use.Kind.WRITE_STATIC
                    && use.target().owner().equals(initialiser.owner().name())) {
                Set<Use> feeders = Value.feeders(use.operands());
                byField.computeIfAbsent(use.name(), name -> new LinkedHashSet<>())
                        .addAll(feeders);
                always.removeAll(feeders);
                always.remove(use);
            }
        }
        always.addAll(Value.feeders(
                always.stream().flatMap(use -> use.operands().stream()).toList()));
        return new Initialisers(always, byField);
    }
}
