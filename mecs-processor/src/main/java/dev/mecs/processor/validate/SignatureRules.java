package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.FilterKind;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks the components of any game method or query: read modes, duplicates and contradictory filters. */
final class SignatureRules {
    private SignatureRules() {}

    /** {@code previousAllowed} says whether a fix may suggest a {@code @Previous} read. */
    static Optional<Diagnostic> check(
            Signature signature,
            String owner,
            Location location,
            Function<Signature.Parameter, String> subject,
            boolean previousAllowed) {
        Map<List<Object>, Signature.Parameter> seen = new HashMap<>();
        for (Signature.Parameter parameter : signature.parameters()) {
            if (parameter.argument() instanceof Argument.Access access) {
                Optional<Diagnostic> error = checkModes(access, subject.apply(parameter), parameter.location());
                if (error.isPresent()) return error;
                Signature.Parameter duplicate = seen.put(
                        List.of(
                                access.component().type(),
                                access.previous(),
                                access.fromParent(),
                                access.snap() != null,
                                access.confirmed(),
                                access.isAsSeen()),
                        parameter);
                if (duplicate != null) {
                    return invalid(
                            parameter.location(),
                            owner + " takes " + access.component().name() + " twice, as " + duplicate.name() + " and "
                                    + parameter.name() + ".",
                            "Keep one: a writer reads too."
                                    + (previousAllowed
                                                    && !access.previous()
                                                    && !access.isOfFrame()
                                                    && !access.isAsSeen()
                                            ? " For the value from before this tick's systems, mark the read @Previous."
                                            : ""));
                }
            }
        }
        Optional<RecordModel> contradicted = Stream.concat(
                        Stream.concat(signature.required(), signature.filter(FilterKind.WITH_ANY).stream()),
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
        Optional<Diagnostic> unseen = HistoryRules.check(access, subject, location);
        if (unseen.isPresent()) return unseen;
        if (access.singleton() && (access.maybe() || access.fromParent())) {
            String mode = access.maybe() ? "@Maybe" : "@FromParent";
            return invalid(
                    location,
                    subject + " is marked " + mode + ", but " + name
                            + " is a singleton, which always exists and belongs to no entity.",
                    "Remove " + mode + ".");
        }
        if (access.writes() && (access.previous() || access.fromParent())) {
            String mode = access.previous() ? "@Previous" : "@FromParent";
            return invalid(
                    location,
                    subject + " is " + name + "Writer marked " + mode + ", which can only be read.",
                    "Use " + name + "Reader for it, beside a plain " + name + "Writer if you need one.");
        }
        Optional<Diagnostic> unconfirmable = PredictionRules.checkConfirmed(access, subject, location);
        if (unconfirmable.isPresent()) return unconfirmable;
        Float snap = access.snap();
        Optional<String> unblendable = snap == null ? Optional.empty() : whyCannotBlend(access, snap);
        if (unblendable.isPresent()) {
            return invalid(
                    location,
                    subject + " is marked @Interpolated, but " + unblendable.get() + ".",
                    "It blends the float and double fields of a replicated component's last two ticks."
                            + " Remove it, or mend that.");
        }
        return Optional.empty();
    }

    private static Optional<String> whyCannotBlend(Argument.Access access, float snap) {
        RecordModel component = access.component();
        if (access.writes()) return Optional.of("is a writer");
        if (access.previous()) return Optional.of("also @Previous");
        if (component.isOfView()) return Optional.of(component.name() + " is a view component, which has no ticks");
        if (!(snap >= 0)) return Optional.of("has snap = " + snap + ", which is no distance");
        return hasFloats(component)
                ? Optional.empty()
                : Optional.of(component.name() + " has no float or double field");
    }

    /** Whether it has a field that {@code @Interpolated} would blend. */
    static boolean hasFloats(RecordModel component) {
        return component.shape().columns().stream().anyMatch(column -> column.count() == 1 && column.isFloating());
    }

    static Optional<Diagnostic> invalid(Location location, String summary, String fix) {
        return Optional.of(new Diagnostic(Code.MECS006, location, summary, fix));
    }

    /** The first error that a rule finds among the parameters. */
    static Optional<Diagnostic> firstOf(Signature signature, Function<Signature.Parameter, Optional<Diagnostic>> rule) {
        return signature.parameters().stream()
                .map(rule)
                .flatMap(Optional::stream)
                .findFirst();
    }
}
