package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ParameterModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What holds for the components of any method or query. */
final class SignatureRules {
    private SignatureRules() {}

    static Optional<Diagnostic> check(
            Signature signature, String owner, Location location, Function<ParameterModel, String> subject) {
        Map<List<Object>, ParameterModel> seen = new HashMap<>();
        for (ParameterModel parameter : signature.parameters()) {
            if (parameter.argument() instanceof Argument.Access access) {
                Optional<Diagnostic> error = checkModes(access, subject.apply(parameter), parameter.location());
                if (error.isPresent()) return error;
                ParameterModel twin =
                        seen.put(List.of(access.component().type(), access.previous(), access.fromParent()), parameter);
                if (twin != null) {
                    return invalid(
                            parameter.location(),
                            owner + " takes " + access.component().name() + " twice, as " + twin.name() + " and "
                                    + parameter.name() + ".",
                            "Keep one: a writer reads too. For the value from before this tick's systems,"
                                    + " mark the read @Previous.");
                }
            }
        }
        Optional<RecordModel> contradicted = Stream.concat(
                        Stream.concat(signature.required(), signature.withAny().stream()),
                        signature
                                .arguments(Argument.Access.class)
                                .filter(access -> !access.fromParent())
                                .map(Argument.Access::component))
                .filter(signature::forbids)
                .findFirst();
        return contradicted.flatMap(component -> invalid(
                location,
                owner + " asks for " + component.name() + ", but its @Without excludes every entity that has one.",
                "Remove one of the two. For a component that may be missing, use @Maybe alone."));
    }

    private static Optional<Diagnostic> checkModes(Argument.Access access, String subject, Location location) {
        String name = access.component().name();
        if (access.writes() && (access.previous() || access.fromParent())) {
            String mode = access.previous() ? "@Previous" : "@FromParent";
            return invalid(
                    location,
                    subject + " is " + name + "Writer marked " + mode + ", which can only be read.",
                    "Use " + name + "Reader for it, beside a plain " + name + "Writer if you need one.");
        }
        if (access.singleton() && (access.maybe() || access.fromParent())) {
            String mode = access.maybe() ? "@Maybe" : "@FromParent";
            return invalid(
                    location,
                    subject + " is marked " + mode + ", but " + name
                            + " is a singleton, which always exists and belongs to no entity.",
                    "Remove " + mode + ".");
        }
        return Optional.empty();
    }

    static Optional<Diagnostic> invalid(Location location, String summary, String fix) {
        return Optional.of(new Diagnostic(Code.MECS006, location, summary, fix));
    }

    /** The first error that a rule finds among the parameters. */
    static Optional<Diagnostic> firstOf(Signature signature, Function<ParameterModel, Optional<Diagnostic>> rule) {
        return signature.parameters().stream()
                .map(rule)
                .flatMap(Optional::stream)
                .findFirst();
    }
}
