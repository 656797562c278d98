package dev.mecs.sample.platformer;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RunOptions;
import dev.mecs.sample.cli.Session;
import dev.mecs.sample.platformer.bot.Party;
import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Progress;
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
        description =
                "Has scripted players run through a cave. Exits with 1 unless they all get out or the game is saved.",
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

    @Option(names = "--ticks", paramLabel = "N", description = "How many ticks to try for (default: ${DEFAULT-VALUE}).")
    int ticks = 5 * 60 * Platformer.TICKS_PER_SECOND;

    @Override
    public Integer call() {
        CommandLine command = spec.commandLine();
        RunOptions.requireRange(command, "--players", players, 1, Platformer.MAX_PLAYERS);
        RunOptions.requireRange(command, "--threads", threads, 1, MAX_THREADS);
        RunOptions.requireRange(command, "--ticks", ticks, 1, Integer.MAX_VALUE);
        TileMap map = loadLevel(command);
        options.noteMissingWindow(command.getErr());

        Simulation.Builder builder = PlatformerSetup.builder(map).threads(threads);
        try (Session session = options.open(command, PlatformerRegistry.get(), builder)) {
            if (play(session, map, command)) return CommandLine.ExitCode.OK;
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

    /** Gives false if the players gave up. */
    private boolean play(Session session, TileMap map, CommandLine command) {
        Simulation sim = session.simulation();
        Party party = session.isReplay() ? null : new Party(sim, map, players);
        Profile profile = new Profile(PlatformerRegistry.get(), session);
        Tally tally = new Tally();
        long limit = RunOptions.tickLimit(command, session, ticks);
        while (profile.ticks() < limit && (session.isReplay() || !finished(sim))) {
            if (party != null) party.play();
            if (!profile.tick()) break;
            tally.add(sim.report());
        }
        session.finish();

        boolean paused = session.isReplay() || options.saves();
        String outcome = finished(sim) ? "level finished" : paused ? "stopped" : "gave up";
        PrintWriter out = command.getOut();
        out.println("platformer: " + outcome + " at tick " + sim.tickNumber() + ", " + options.origin());
        tally.print(sim.entities(), out);
        profile.print(out);
        return finished(sim) || paused;
    }

    /** From the state, because a loaded game may have sent its {@code LevelFinished} long ago. */
    private static boolean finished(Simulation sim) {
        return sim.entities().singleton(Progress.class).finished();
    }
}
