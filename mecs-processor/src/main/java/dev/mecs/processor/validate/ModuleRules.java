package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Checks each method of a module, and that no two steps have the same number. */
public final class ModuleRules {
    private ModuleRules() {}

    /** Reports the first error of each method, and gives the module without those methods. */
    public static ModuleModel check(ModuleModel module, Consumer<Diagnostic> errors) {
        List<MethodModel> kept = new ArrayList<>();
        Map<Integer, MethodModel> steps = new HashMap<>();
        for (MethodModel method : module.methods()) {
            check(method).or(() -> checkStep(method, steps)).ifPresentOrElse(errors, () -> kept.add(method));
        }
        return new ModuleModel(
                module.type(),
                List.copyOf(kept),
                module.stepClasses(),
                module.valid() && kept.size() == module.methods().size());
    }

    private static Optional<Diagnostic> check(MethodModel method) {
        // A handler's rules go first, or one with a @Previous writer would be told to take a @Previous reader.
        return (method.isSystem() ? Optional.<Diagnostic>empty() : new HandlerRules(method).check())
                .or(() -> HistoryRules.check(method))
                .or(() -> SignatureRules.check(
                        method.signature(),
                        method.shortName(),
                        method.location(),
                        parameter -> "The parameter " + parameter.name() + " of " + method.shortName(),
                        method.role() instanceof Role.EachTick))
                .or(() -> method.isSystem() ? new SystemRules(method).check() : Optional.empty())
                .or(() -> ConditionRules.check(method))
                .or(() -> checkResources(method))
                .or(() -> SearchRules.check(method))
                .or(() -> ReplicationRules.check(method));
    }

    private static Optional<Diagnostic> checkResources(MethodModel method) {
        Set<ClassRef> seen = new HashSet<>();
        return SignatureRules.firstOf(method.signature(), parameter -> {
            Argument argument = parameter.argument();
            ClassRef type = argument instanceof Argument.Shared shared
                    ? shared.type()
                    : argument instanceof Argument.Built built ? built.type() : null;
            return type == null || seen.add(type)
                    ? Optional.empty()
                    : SignatureRules.invalid(
                            parameter.location(),
                            method.shortName() + " takes the resource " + type.simpleName() + " twice.",
                            "A game has one resource of each class. Keep one parameter, or use two classes.");
        });
    }

    private static Optional<Diagnostic> checkStep(MethodModel method, Map<Integer, MethodModel> steps) {
        Integer number = method.role() instanceof Role.EachTick tick ? tick.step() : null;
        MethodModel duplicate = number == null ? null : steps.putIfAbsent(number, method);
        return duplicate == null
                ? Optional.empty()
                : SignatureRules.invalid(
                        method.location(),
                        duplicate.shortName() + " and " + method.shortName() + " are both @Step(" + number + ").",
                        "Give each step a number of its own. Lower numbers run first.");
    }
}
