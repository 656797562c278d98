package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.RecordModel;
import java.util.List;
import java.util.Optional;

/** Checks that a game's sight has all that it needs, and which methods take a {@code RemovalCause} (MECS019). */
final class ReplicationRules {
    private ReplicationRules() {}

    static Optional<Diagnostic> check(MethodModel method) {
        boolean observesRemovals = method.role().observedRemoval().isPresent();
        return SignatureRules.firstOf(
                method.signature(),
                parameter -> parameter.argument() != Argument.Service.REMOVAL_CAUSE || observesRemovals
                        ? Optional.empty()
                        : Optional.of(new Diagnostic(
                                Code.MECS019,
                                parameter.location(),
                                method.shortName() + " takes RemovalCause, but is no @OnRemoved.",
                                "Remove the parameter. Only a view's @OnRemoved is told a cause.")));
    }

    static Optional<Diagnostic> check(GameModel game) {
        List<RecordModel> records = game.records().toList();
        // A faulty declaration is left out of its game, and may be the one with the @Coordinates.
        if (game.viewOf() != null || !game.valid() || records.stream().anyMatch(RecordModel::isCoordinates)) {
            return Optional.empty();
        }
        return records.stream()
                .filter(record -> record.replication().sightRadius() != null)
                .findFirst()
                .map(eyes -> new Diagnostic(
                        Code.MECS019,
                        List.of(eyes.type().location(), game.type().location()),
                        eyes.name() + " has a @SightRadius, but the game "
                                + game.type().simpleName() + " has no @Coordinates to measure it by.",
                        "Put @Coordinates on the component that says where entities are, or remove @SightRadius."));
    }
}
