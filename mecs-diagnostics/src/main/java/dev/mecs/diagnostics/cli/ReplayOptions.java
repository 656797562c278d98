package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command-line options for opening a recording: the game, and which changes to it since then are accepted. */
final class ReplayOptions {
    @Mixin
    GameOptions game = new GameOptions();

    @Option(
            names = "--allow-loss",
            paramLabel = "TYPE[.FIELD]",
            description = "Plays on although today's code cannot hold this. May be repeated.")
    List<String> losses = new ArrayList<>();

    @Option(
            names = "--allow-resource-change",
            paramLabel = "CLASS",
            description = "Plays on although this resource has another fingerprint. May be repeated.")
    List<String> changedResources = new ArrayList<>();

    private Migration migration() {
        Migration migration = Migration.none().allowLoss(losses.toArray(String[]::new));
        for (String resource : changedResources) {
            migration = migration.allowResourceChange(resource);
        }
        return migration;
    }

    Replay open(Path file) throws IOException {
        if (FileKind.of(file) == FileKind.SNAPSHOT) {
            throw new CommandFailure(file + " is a snapshot, not a recording.");
        }
        Simulation.Builder builder = game.builder();
        return GameErrors.translate(() -> Replay.open(file, builder, migration()));
    }
}
