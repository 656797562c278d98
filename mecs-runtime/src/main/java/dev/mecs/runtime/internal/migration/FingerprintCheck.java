package dev.mecs.runtime.internal.migration;

import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses to load a state whose resources had other fingerprints than the simulation's have now. */
final class FingerprintCheck {
    private FingerprintCheck() {}

    /** Every stored fingerprint must be the present one, unless the migration allows that resource to change. */
    static void check(
            Map<String, String> stored, Map<String, String> present, GameDescriptor game, MigrationPlan migration) {
        List<String> changed = stored.keySet().stream()
                .filter(name ->
                        !Objects.equals(stored.get(name), present.get(name)) && !migration.allowsChangeOf(name, game))
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        Set<String> taken = resourcesOf(game);
        List<String> gone = changed.stream()
                .filter(name -> !present.containsKey(name) && !taken.contains(name))
                .toList();
        // A resource that may change, and that the stored state lacks, may be a missing one under a new name.
        long renamed = migration.changedResourceTypes().stream()
                .filter(type -> !stored.containsKey(game.resourceName(type)))
                .count();
        List<String> causes = changed.stream()
                .filter(name -> gone.size() > renamed || !gone.contains(name))
                .map(name -> name + " had the fingerprint \"" + stored.get(name) + "\", but "
                        + (gone.contains(name)
                                ? "is gone or renamed"
                                : present.containsKey(name) ? "has \"" + present.get(name) + '"' : "has none"))
                .toList();
        if (!causes.isEmpty()) {
            throw new MigrationException(
                    causes,
                    "Give the builder the resource and the fingerprint that it was saved with, or accept the change"
                            + " with Migration.allowResourceChange.");
        }
    }

    private static Set<String> resourcesOf(GameDescriptor game) {
        return game.methods().stream()
                .flatMap(method -> method.parameters().stream())
                .filter(Parameter.Shared.class::isInstance)
                .map(parameter -> game.resourceName(((Parameter.Shared) parameter).type()))
                .collect(Collectors.toSet());
    }
}
