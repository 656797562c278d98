package dev.mecs.sample.platformer;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RunOptions;
import dev.mecs.sample.cli.Session;
import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.play.Lineup;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.TileMap;
import dev.mecs.sample.platformer.terminal.PlatformerTerminal;
import dev.mecs.sample.platformer.window.PlatformerWindow;
import java.io.IOException;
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
        description = {
            "Run, jump and shoot your way out of a cave.",
            "With --headless, bots play, and it exits with 1 unless they all get out or the game is saved."
        },
        sortOptions = false)
public final class PlatformerCommand implements Callable<Integer> {
    private static final int MAX_THREADS = 256;
    private static final int NOT_FINISHED = 1;
    private static final int HEADLESS_TICKS = 5 * 60 * Platformer.TICKS_PER_SECOND;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    RunOptions options = new RunOptions();

    @Option(names = "--terminal", description = "Shows the game in the terminal instead of a window.")
    boolean terminal;

    @Option(names = "--bot", description = "Has a bot play in your place.")
    boolean bot;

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

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "From 1 to 4. Bots are all but the first (default: ${DEFAULT-VALUE}).")
    int players = 1;

    @Option(names = "--threads", paramLabel = "N", description = "Threads for systems (default: ${DEFAULT-VALUE}).")
    int threads = 1;

    @Option(
            names = "--ticks",
            paramLabel = "N",
            description = "Ends after that many ticks (default: " + HEADLESS_TICKS + " if headless).")
    @Nullable
    Integer ticks;

    @Override
    public Integer call() {
        CommandLine command = spec.commandLine();
        check(command);
        TileMap map = loadLevel(command);
        Simulation.Builder builder = PlatformerSetup.builder(map).threads(threads);
        try (Session session = options.open(command, PlatformerRegistry.get(), builder, ticks)) {
            Tally tally = new Tally();
            session.runner().afterTick(() -> tally.add(session.simulation().report()));
            Profile profile = show(command, session, new Lineup(map, players, !bot)) ? null : runHeadless(session, map);
            session.finish();
            return report(command, session, tally, profile);
        }
    }

    private void check(CommandLine command) {
        RunOptions.requireRange(command, "--players", players, 1, Platformer.MAX_PLAYERS);
        RunOptions.requireRange(command, "--threads", threads, 1, MAX_THREADS);
        if (ticks != null) RunOptions.requireRange(command, "--ticks", ticks, 1, Integer.MAX_VALUE);
        if (terminal && options.isHeadless()) {
            throw new ParameterException(command, "--terminal cannot be combined with --headless.");
        }
        if (terminal && !PlatformerTerminal.isAvailable()) {
            throw new ParameterException(
                    command,
                    "--terminal needs a terminal as its input and output. Start it with java -jar,"
                            + " without pipes or Maven.");
        }
    }

    private TileMap loadLevel(CommandLine command) {
        try {
            return level == null ? Levels.cave() : Levels.load(level);
        } catch (LevelException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }

    /** Runs the terminal or the window, and gives false if there is neither. */
    private boolean show(CommandLine command, Session session, Lineup lineup) {
        if (!terminal) return options.tryWindow(command, () -> PlatformerWindow.run(session, lineup));
        try {
            PlatformerTerminal.run(session, lineup);
        } catch (IOException e) {
            if (session.ticks() == 0) {
                throw new ParameterException(
                        command, "This terminal cannot be used. It needs stty, as in Linux, macOS and WSL.", e);
            }
            // The game is sound, so it is still saved.
            command.getErr().println("The terminal was lost: " + e.getMessage());
        }
        return true;
    }

    private Profile runHeadless(Session session, TileMap map) {
        new Lineup(map, players, false).seatBots(session);
        Profile profile = new Profile(session.runner());
        RunOptions.limitByDefault(session, ticks, HEADLESS_TICKS);
        session.runHeadless(() -> !session.isReplay() && finished(session.simulation()));
        return profile;
    }

    /** Only a headless run has a profile, and only there is an unfinished level a failure. */
    private int report(CommandLine command, Session session, Tally tally, @Nullable Profile profile) {
        Simulation sim = session.simulation();
        boolean gaveUp =
                profile != null && !(finished(sim) || session.isReplay() || session.wasStopped() || options.saves());
        String outcome = finished(sim) ? "level finished" : gaveUp ? "gave up" : "stopped";
        PrintWriter out = command.getOut();
        out.println("platformer: " + outcome + " at tick " + sim.tickNumber() + ", " + options.origin());
        tally.print(sim.entities(), out);
        if (profile != null) profile.print(out);
        RunOptions.printChecksum(session, out);
        if (!gaveUp) return CommandLine.ExitCode.OK;
        command.getErr().println("error: the bots found no way to the exit within --ticks " + session.ticks() + ".");
        return NOT_FINISHED;
    }

    /** From the state, because a loaded game may have sent its {@code LevelFinished} long ago. */
    private static boolean finished(Simulation sim) {
        return sim.entities().singleton(Progress.class).finished();
    }
}
