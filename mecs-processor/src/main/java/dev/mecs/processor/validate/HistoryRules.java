package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import java.util.Optional;

/** Checks that an {@code @AsSeen} read has a history to read, and a sender whose screen is meant (MECS020). */
final class HistoryRules {
    private HistoryRules() {}

    /** Checks a read of a query. */
    static Optional<Diagnostic> check(Argument.Access access, String subject, Location location) {
        Float snap = access.seenSnap();
        if (snap == null) return Optional.empty();
        String name = access.component().name();
        String marked = subject + " is marked @AsSeen, but ";
        if (access.component().isOfView()) {
            return refuse(location, marked + name + " is a view component.", "Remove @AsSeen.");
        }
        if (access.writes()) {
            return refuse(
                    location,
                    marked + "is a writer, and the past cannot be changed.",
                    "Remove @AsSeen. To read the past too, add a method for " + name + "Reader, and mark that.");
        }
        if (access.previous() || access.isOfFrame()) {
            String other = access.previous() ? "@Previous" : access.confirmed() ? "@Confirmed" : "@Interpolated";
            return refuse(location, marked + "also " + other + ".", "Keep one. Each says which tick is read.");
        }
        if (!(snap >= 0)) {
            return refuse(
                    location,
                    marked + "has snap = " + snap + ", which is no distance.",
                    "Give the snap of the views' @Interpolated, or leave it out.");
        }
        if (access.component().history() > 0) return Optional.empty();
        return refuse(
                location,
                marked + name + " keeps no history.",
                access.component().isBuiltIn()
                        ? "Remove @AsSeen."
                        : "Give " + name + " one, as in @Component(history = 30), or remove @AsSeen.");
    }

    static Optional<Diagnostic> check(MethodModel method) {
        return SignatureRules.firstOf(method.signature(), parameter -> check(method, parameter));
    }

    private static Optional<Diagnostic> check(MethodModel method, Signature.Parameter parameter) {
        if (parameter.argument() instanceof Argument.Access access && access.isAsSeen()) {
            return refuse(
                    parameter.location(),
                    "The parameter " + parameter.name() + " of " + method.shortName()
                            + " is marked @AsSeen, which goes only on a query's methods.",
                    "Remove @AsSeen. For an entity's past, look it up in a query with findOrNull.");
        }
        if (!(parameter.argument() instanceof Argument.Lookup lookup)
                || lookup.query().signature().allAccesses().noneMatch(Argument.Access::isAsSeen)) {
            return Optional.empty();
        }
        Optional<RecordModel> message = method.signature()
                .arguments(Argument.Payload.class)
                .map(Argument.Payload::record)
                .filter(record -> method.role() instanceof Role.Interprets)
                .findFirst();
        if (message.isPresent() && message.get().input()) return Optional.empty();
        String query = lookup.query().type().simpleName();
        return refuse(
                parameter.location(),
                method.shortName() + " takes " + query
                        + ", which has an @AsSeen read, but interprets no input, so nobody has seen anything.",
                "Use a query without @AsSeen here"
                        + message.filter(record -> !record.isBuiltIn())
                                .map(record ->
                                        ", or mark " + record.name() + " @Message(input = true) if players send it")
                                .orElse("")
                        + ".");
    }

    /** A view may interpret an input's type too. */
    static Optional<Diagnostic> refuseInView(MethodModel method, Argument.Access access, Location location) {
        return refuse(
                location,
                method.shortName() + " reads " + access.component().name()
                        + " as @AsSeen, but is in a view, which keeps no history.",
                "Use a query without @AsSeen here.");
    }

    private static Optional<Diagnostic> refuse(Location location, String summary, String fix) {
        return Optional.of(new Diagnostic(Code.MECS020, location, summary, fix));
    }
}
