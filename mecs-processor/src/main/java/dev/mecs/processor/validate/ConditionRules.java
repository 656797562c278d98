package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.Role;
import java.util.Optional;

/** Checks that a method with {@code @When} is one that can be left out (MECS017). */
final class ConditionRules {
    private ConditionRules() {}

    static Optional<Diagnostic> check(MethodModel method) {
        if (method.conditions().isEmpty()) {
            return Optional.empty();
        }
        String state = method.conditions().get(0).singleton().name();
        if (method.role() instanceof Role.AtStartup) {
            return invalid(
                    method,
                    "runs once, at start-up.",
                    "Remove @When. To act when a state begins, use @OnChanged(" + state + ".class).");
        }
        if (method.role() instanceof Role.Observes) {
            return invalid(
                    method,
                    "is an observer, which would never hear of what changed while it was off.",
                    "Remove @When. To act only in some states, take " + state + "Reader and test it.");
        }
        return method.signature()
                .arguments(Argument.Built.class)
                .findFirst()
                .flatMap(built -> invalid(
                        method,
                        "@Builds " + built.type().simpleName() + ", which would be out of date while it was off.",
                        "Remove @When. To build nothing in some states, take " + state + "Reader and return early."));
    }

    private static Optional<Diagnostic> invalid(MethodModel method, String fault, String fix) {
        return Optional.of(new Diagnostic(
                Code.MECS017, method.location(), method.shortName() + " has a @When, but " + fault, fix));
    }
}
