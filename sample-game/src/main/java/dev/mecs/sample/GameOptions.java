package dev.mecs.sample;

import dev.mecs.runtime.net.Server;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.cli.OptionChecks;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.platformer.LevelOption;
import dev.mecs.sample.platformer.PlatformerGame;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command-line options that say what a server's rooms play, and how much of it a client is sent. */
final class GameOptions {
    private static final int MIN_BYTES_PER_SECOND = 16_000;

    enum Hosted {
        PLATFORMER,
        ARENA
    }

    @Option(names = "--game", paramLabel = "NAME", description = "platformer or arena (default: platformer).")
    Hosted hosted = Hosted.PLATFORMER;

    @Mixin
    LevelOption level = new LevelOption();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Mixed with a room's name for its seed (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(
            names = "--updates",
            paramLabel = "N",
            description = "Deltas a second to each client (default: ${DEFAULT-VALUE}).")
    int updates = SampleGame.UPDATES_PER_SECOND;

    @Option(
            names = "--bytes-per-second",
            paramLabel = "N",
            description = "The most to send each client (default: what its path carries).")
    @Nullable
    Integer bytesPerSecond;

    SampleGame game(CommandLine command) {
        if (hosted == Hosted.PLATFORMER) return new PlatformerGame(level.load(command));
        OptionChecks.forbid(command, "--game arena", "--level");
        return new ArenaGame();
    }

    Server.Builder server(CommandLine command, SampleGame game) {
        OptionChecks.requireRange(
                command, "--updates", updates, 1, game.registry().ticksPerSecond());
        Server.Builder builder = game.server(seed).updatesPerSecond(updates);
        if (bytesPerSecond == null) return builder;
        OptionChecks.requireRange(
                command, "--bytes-per-second", bytesPerSecond, MIN_BYTES_PER_SECOND, Integer.MAX_VALUE);
        return builder.bytesPerSecond(bytesPerSecond);
    }
}
