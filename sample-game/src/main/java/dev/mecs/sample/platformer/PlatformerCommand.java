package dev.mecs.sample.platformer;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.ConnectOptions;
import dev.mecs.sample.cli.Connection;
import dev.mecs.sample.cli.JsonOptions;
import dev.mecs.sample.cli.OptionChecks;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RunOptions;
import dev.mecs.sample.cli.Session;
import dev.mecs.sample.cli.Stage;
import dev.mecs.sample.platformer.bot.Crew;
import dev.mecs.sample.platformer.bot.Party;
import dev.mecs.sample.platformer.play.Lineup;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.TileMap;
import dev.mecs.sample.platformer.terminal.PlatformerTerminal;
import dev.mecs.sample.platformer.window.PlatformerWindow;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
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
            "With --headless, bots play. A local game then exits with 1 unless they all get out or it is saved."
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

    @Mixin
    LevelOption level = new LevelOption();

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
            description = "Ends after that many ticks (default: " + HEADLESS_TICKS + " if headless and local).")
    @Nullable
    Integer ticks;

    @ArgGroup(exclusive = false, heading = "Online:%n")
    @Nullable
    ConnectOptions connect;

    @ArgGroup(exclusive = false, heading = "For programs:%n")
    @Nullable
    JsonOptions json;

    @Override
    public Integer call() {
        CommandLine command = spec.commandLine();
        check(command);
        TileMap map = level.load(command);
        Simulation.Builder builder = PlatformerSetup.builder(map).threads(threads);
        return connect == null ? playHere(command, map, builder) : playOnline(command, map, builder, connect);
    }

    private int playHere(CommandLine command, TileMap map, Simulation.Builder builder) {
        try (Session session = options.open(command, PlatformerRegistry.get(), builder, ticks)) {
            if (json != null) {
                View view = session.join(Briefing.view(map));
                seatBots(session, map, 2);
                json.play(
                        Briefing.player(view, map, command.getOut()), session::advance, session::isOver, ticks != null);
                session.finish();
                return CommandLine.ExitCode.OK;
            }
            Tally tally = new Tally();
            session.runner().afterTick(() -> tally.add(session.simulation().report()));
            Lineup lineup = new Lineup(map, !bot, () -> seatBots(session, map, bot ? 1 : 2));
            Profile profile = show(command, session, lineup) ? null : runHeadless(session, map);
            session.finish();
            return report(command, session, tally, profile);
        }
    }

    /** A replay has its players already. */
    private void seatBots(Session session, TileMap map, int firstPlayer) {
        if (!session.isReplay()) session.onClose(new Party(session.runner(), map, firstPlayer, players)::close);
    }

    private int playOnline(CommandLine command, TileMap map, Simulation.Builder builder, ConnectOptions server) {
        Consumer<String> news = terminal ? line -> {} : command.getErr()::println;
        try (Connection connection = server.open(command, builder, ticks, news);
                Crew crew = new Crew(map, connection::joinWithoutDelay)) {
            if (json != null) {
                View view = connection.joinWithoutDelay(Briefing.view(map));
                crew.hire(players - 1).start();
                JsonPlayer player = Briefing.player(view, map, command.getOut());
                json.play(player, seconds -> connection.follow(), connection::isOver, ticks != null);
                connection.advance(0); // An end that the player did not want is an error.
                return CommandLine.ExitCode.OK;
            }
            Lineup lineup = new Lineup(
                    map, !bot, () -> crew.hire(bot ? players : players - 1).start());
            if (!show(command, connection, lineup)) runBots(connection, crew, command.getOut());
            return CommandLine.ExitCode.OK;
        }
    }

    private void runBots(Connection connection, Crew crew, PrintWriter out) {
        List<View> bots = crew.hire(players).views();
        bots.forEach(view -> out.println("joined as player " + view.player() + " at tick " + view.tickNumber()));
        crew.playUntil(() -> {
            connection.advance(0);
            return connection.isOver() || crew.hasWon();
        });
        View view = bots.get(0);
        out.println("platformer: " + (crew.hasWon() ? "level finished" : "stopped") + " at tick " + view.tickNumber());
        Tally.printPlayers(view.entities(), out);
        out.println(connection.figures());
    }

    private void check(CommandLine command) {
        OptionChecks.requireRange(command, "--players", players, 1, Platformer.MAX_PLAYERS);
        OptionChecks.requireRange(command, "--threads", threads, 1, MAX_THREADS);
        if (ticks != null) OptionChecks.requireRange(command, "--ticks", ticks, 1, Integer.MAX_VALUE);
        if (connect != null) {
            OptionChecks.forbid(
                    command,
                    "--connect",
                    "--seed",
                    "--save",
                    "--load",
                    "--record",
                    "--replay",
                    "--inspect",
                    "--turn-based");
        }
        if (json != null) {
            json.check(command);
            OptionChecks.forbid(command, "--json", "--terminal", "--bot", "--replay", "--inspect");
        }
        if (terminal && options.isHeadless()) {
            throw new ParameterException(command, "--terminal cannot be combined with --headless.");
        }
        if (terminal && !Terminal.isInteractive()) {
            throw new ParameterException(
                    command,
                    "--terminal needs a terminal as its input and output. Start it with java -jar,"
                            + " without pipes or Maven.");
        }
    }

    /** Runs the terminal or the window, and gives false if there is neither. */
    private boolean show(CommandLine command, Stage stage, Lineup lineup) {
        if (!terminal) return options.tryWindow(command, () -> PlatformerWindow.run(stage, lineup));
        AtomicBoolean began = new AtomicBoolean();
        try {
            PlatformerTerminal.run(stage, new Lineup(lineup.map(), lineup.byHand(), () -> {
                began.set(true);
                lineup.seatBots().run();
            }));
        } catch (IOException e) {
            if (!began.get()) {
                throw new ParameterException(
                        command, "This terminal cannot be used. It needs stty, as in Linux, macOS and WSL.", e);
            }
            // The game is sound, so it is still saved.
            command.getErr().println("The terminal was lost: " + e.getMessage());
        }
        return true;
    }

    private Profile runHeadless(Session session, TileMap map) {
        seatBots(session, map, 1);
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
