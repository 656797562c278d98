package dev.mecs.sample.platformer;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RunOptions;
import dev.mecs.sample.platformer.bot.Party;
import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "platformer",
        description = "Has scripted players run through a cave. Exits with 1 unless they all get out.",
        sortOptions = false)
public final class PlatformerCommand implements Callable<Integer> {
    private static final int MAX_THREADS = 256;
    private static final int NOT_FINISHED = 1;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    RunOptions options = new RunOptions();

    @Option(
            names = "--level",
            paramLabel = "FILE",
            description = {
                "A text file with a line for each row of tiles (default: the built-in cave).",
                "S start, X exit, # rock, . air, ^ spikes, e enemy, o coin, h heart, L lamp (a checkpoint),"
                        + " = platform, with - or | for its track."
            })
    @Nullable
    Path level;

    @Option(names = "--players", paramLabel = "N", description = "From 1 to 4 (default: ${DEFAULT-VALUE}).")
    int players = 1;

    @Option(names = "--threads", paramLabel = "N", description = "Threads for systems (default: ${DEFAULT-VALUE}).")
    int threads = 1;

    @Option(names = "--ticks", paramLabel = "N", description = "When to give up (default: ${DEFAULT-VALUE}).")
    int ticks = 5 * 60 * Platformer.TICKS_PER_SECOND;

    @Override
    public Integer call() {
        CommandLine command = spec.commandLine();
        RunOptions.requireRange(command, "--players", players, 1, Platformer.MAX_PLAYERS);
        RunOptions.requireRange(command, "--threads", threads, 1, MAX_THREADS);
        RunOptions.requireRange(command, "--ticks", ticks, 1, Integer.MAX_VALUE);
        TileMap map = loadLevel(command);
        options.noteMissingWindow(command.getErr());

        try (Simulation sim = Simulation.builder(PlatformerRegistry.get())
                .seed(options.seed())
                .threads(threads)
                .resource(TileMap.class, map)
                .build()) {
            if (play(sim, map, command.getOut())) return CommandLine.ExitCode.OK;
        }
        command.getErr().println("error: the scripted players found no way to the exit within --ticks " + ticks + ".");
        return NOT_FINISHED;
    }

    private TileMap loadLevel(CommandLine command) {
        try {
            return level == null ? Levels.cave() : Levels.load(level);
        } catch (LevelException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }

    private boolean play(Simulation sim, TileMap map, PrintWriter out) {
        Party party = new Party(sim, map, players);
        Profile profile = new Profile(PlatformerRegistry.get(), sim);
        Tally tally = new Tally();
        while (!tally.finished() && sim.tickNumber() < ticks) {
            party.play();
            profile.tick();
            tally.add(sim.report());
        }

        String outcome = tally.finished() ? "level finished" : "gave up";
        out.println("platformer: " + outcome + " at tick " + sim.tickNumber() + ", seed " + options.seed());
        tally.print(sim.entities(), out);
        profile.print(out);
        return tally.finished();
    }
}
