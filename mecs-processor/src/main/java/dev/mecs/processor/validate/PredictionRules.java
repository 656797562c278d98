package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Signature;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.prediction.PredictedSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks from signatures that a client has all that its predicted methods need (MECS015). {@code PredictedCallCheck}
 * does the same inside method bodies.
 */
public final class PredictionRules {
    private PredictionRules() {}

    static List<Diagnostic> check(GameModel game) {
        if (game.viewOf() != null) {
            return game.methods().stream()
                    .flatMap(method -> checkInView(method).stream())
                    .toList();
        }
        PredictedSet set = PredictedSet.of(game);
        return set.methods().stream()
                .flatMap(method -> checkScopes(set, method)
                        .or(() ->
                                SignatureRules.firstOf(method.signature(), parameter -> check(set, method, parameter)))
                        .stream())
                .toList();
    }

    private static Optional<Diagnostic> checkInView(MethodModel method) {
        String mark = switch (method.prediction()) {
            case NONE -> method.signature().takes(Argument.Service.PREDICTABLE_RNG) ? "@Predictable" : null;
            case SERVER_ONLY -> "@ServerOnly";
            case PREDICTED, EVERYONE -> "@Predicted";
        };
        if (mark == null) return Optional.empty();
        return Optional.of(new Diagnostic(
                Code.MECS015,
                method.location(),
                method.shortName() + " has " + mark + ", but is in a view, and only a game's methods run ahead.",
                "Remove " + mark + "."));
    }

    /** Those of these types that no client is sent. */
    public static Stream<RecordModel> hiddenAmong(Stream<? extends TypeModel> types) {
        return types.flatMap(type -> type instanceof RecordModel record && record.scope() == RecordModel.Scope.SERVER
                ? Stream.of(record)
                : Stream.empty());
    }

    private static Optional<Diagnostic> checkScopes(PredictedSet set, MethodModel method) {
        return hiddenAmong(method.types())
                .findFirst()
                .map(hidden -> refusal(
                        set,
                        method,
                        method.location(),
                        "uses " + hidden.name() + ", whose scope is SERVER, so no client has it",
                        "Give " + hidden.name() + " the scope "
                                + (hidden.kind() == RecordModel.Kind.SINGLETON ? "SHARED" : "OWNER or SHARED")));
    }

    private static Optional<Diagnostic> check(PredictedSet set, MethodModel method, Signature.Parameter parameter) {
        Argument argument = parameter.argument();
        if (argument == Argument.Service.RNG) {
            return Optional.of(refusal(
                    set,
                    method,
                    parameter.location(),
                    "takes a plain Rng, whose numbers would give the room's seed away",
                    "Mark the parameter @Predictable, if players may foresee its numbers"));
        }
        if (argument instanceof Argument.Payload payload
                && !payload.record().input()
                && payload.record().recipient() == null) {
            return Optional.of(refusal(
                    set,
                    method,
                    parameter.location(),
                    "interprets " + payload.record().name()
                            + ", which is no input and has no @Recipient, so no client is told of one that waits",
                    "Give " + payload.record().name() + " a @Recipient"));
        }
        return argument instanceof Argument.Shared shared
                ? set.builderOf(shared.type())
                        .filter(builder -> !set.contains(builder))
                        .map(builder -> refusal(
                                set,
                                method,
                                parameter.location(),
                                "reads " + shared.type().simpleName() + ", whose builder " + builder.shortName()
                                        + " is @ServerOnly",
                                "Remove @ServerOnly from " + builder.shortName()))
                : Optional.empty();
    }

    /** The error for a method of the set, with the path that pulled it in. Leaving the set is always another fix. */
    public static Diagnostic refusal(
            PredictedSet set, MethodModel method, Location location, String problem, String fix) {
        String leave = method.prediction() == RecordModel.PredictionMark.PREDICTED
                ? "remove @Predicted from " + method.shortName()
                : "mark " + method.shortName() + " @ServerOnly";
        return new Diagnostic(
                Code.MECS015,
                location,
                method.shortName() + " runs ahead on clients, but " + problem + ".",
                fix + ", or " + leave + ".\nIt runs ahead because:\n"
                        + set.linkOf(method).path().stripTrailing());
    }

    static Optional<Diagnostic> checkConfirmed(Argument.Access access, String subject, Location location) {
        String problem = null;
        if (access.component().isOfView()) {
            problem = access.component().name() + " is a view component";
        } else if (access.writes()) {
            problem = "is a writer";
        } else if (access.previous()) {
            problem = "also @Previous";
        } else if (access.snap() != null) {
            problem = "also @Interpolated";
        }
        return !access.confirmed() || problem == null
                ? Optional.empty()
                : Optional.of(new Diagnostic(
                        Code.MECS015,
                        location,
                        subject + " is marked @Confirmed, but " + problem + ".",
                        "Remove @Confirmed. It reads a replicated component just as the server last sent it."));
    }
}
