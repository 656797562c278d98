package dev.mecs.sample.platformer;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.ConnectOptions;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.JsonOptions;
import dev.mecs.sample.cli.LocalSession;
import dev.mecs.sample.cli.OptionChecks;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RemoteSession;
import dev.mecs.sample.cli.RunOptions;
import dev.mecs.sample.platformer.bot.LocalBots;
import dev.mecs.sample.platformer.bot.OnlineBots;
import dev.mecs.sample.platformer.play.PlayerSetup;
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

/**
 * The {@code platformer} command, which plays the game locally or online: in a window, in a terminal, with bots or
 * through JSON.
 */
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
        return connect == null ? playLocally(command, map, builder) : playOnline(command, map, builder, connect);
    }

    private int playLocally(CommandLine command, TileMap map, Simulation.Builder builder) {
        try (LocalSession session = options.open(command, PlatformerRegistry.get(), builder, ticks)) {
            if (json != null) {
                View view = session.join(JsonPlayerSetup.view(map));
                addBots(session, map, 2);
                json.play(
                        JsonPlayerSetup.player(view, map, command.getOut()),
                        session::advance,
                        session::isOver,
                        ticks != null);
                session.finish();
                return CommandLine.ExitCode.OK;
            }
            RunStatistics statistics = new RunStatistics();
            session.runner().afterTick(() -> statistics.add(session.simulation().report()));
            PlayerSetup setup = new PlayerSetup(map, !bot, () -> addBots(session, map, bot ? 1 : 2));
            Profile profile = show(command, session, setup) ? null : runHeadless(session, map);
            session.finish();
            return report(command, session, statistics, profile);
        }
    }

    /** Adds the bots, unless this is a replay, which already has its players. */
    private void addBots(LocalSession session, TileMap map, int firstPlayer) {
        if (!session.isReplay()) session.onClose(new LocalBots(session.runner(), map, firstPlayer, players)::close);
    }

    private int playOnline(CommandLine command, TileMap map, Simulation.Builder builder, ConnectOptions server) {
        Consumer<String> statusMessages = terminal ? line -> {} : command.getErr()::println;
        try (RemoteSession session = server.open(command, builder, ticks, statusMessages);
                OnlineBots onlineBots = new OnlineBots(map, session::joinWithoutDelay)) {
            if (json != null) {
                View view = session.joinWithoutDelay(JsonPlayerSetup.view(map));
                onlineBots.add(players - 1).start();
                JsonPlayer player = JsonPlayerSetup.player(view, map, command.getOut());
                json.play(player, seconds -> session.pollConnection(), session::isOver, ticks != null);
                session.advance(0); // Throws if the connection was lost.
                return CommandLine.ExitCode.OK;
            }
            PlayerSetup setup = new PlayerSetup(
                    map, !bot, () -> onlineBots.add(bot ? players : players - 1).start());
            if (!show(command, session, setup)) runBots(session, onlineBots, command.getOut());
            return CommandLine.ExitCode.OK;
        }
    }

    private void runBots(RemoteSession session, OnlineBots onlineBots, PrintWriter out) {
        List<View> bots = onlineBots.add(players).views();
        bots.forEach(view -> out.println("joined as player " + view.player() + " at tick " + view.tickNumber()));
        onlineBots.playUntil(() -> {
            session.advance(0);
            return session.isOver() || onlineBots.hasWon();
        });
        View view = bots.get(0);
        out.println("platformer: " + (onlineBots.hasWon() ? "level finished" : "stopped") + " at tick "
                + view.tickNumber());
        RunStatistics.printPlayers(view.entities(), out);
        out.println(session.statistics());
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
    private boolean show(CommandLine command, GameSession session, PlayerSetup setup) {
        if (!terminal) return options.tryWindow(command, () -> PlatformerWindow.run(session, setup));
        AtomicBoolean began = new AtomicBoolean();
        try {
            PlatformerTerminal.run(session, new PlayerSetup(setup.map(), setup.human(), () -> {
                began.set(true);
                setup.addBots().run();
            }));
        } catch (IOException e) {
            if (!began.get()) {
                throw new ParameterException(
                        command, "This terminal cannot be used. It needs stty, as in Linux, macOS and WSL.", e);
            }
            // Only the terminal failed, so the game is still saved.
            command.getErr().println("The terminal was lost: " + e.getMessage());
        }
        return true;
    }

    private Profile runHeadless(LocalSession session, TileMap map) {
        addBots(session, map, 1);
        Profile profile = new Profile(session.runner());
        RunOptions.limitByDefault(session, ticks, HEADLESS_TICKS);
        session.runHeadless(() -> !session.isReplay() && finished(session.simulation()));
        return profile;
    }

    /** Only a headless run has a profile, and only there is an unfinished level a failure. */
    private int report(CommandLine command, LocalSession session, RunStatistics statistics, @Nullable Profile profile) {
        Simulation sim = session.simulation();
        boolean gaveUp =
                profile != null && !(finished(sim) || session.isReplay() || session.wasStopped() || options.saves());
        String outcome = finished(sim) ? "level finished" : gaveUp ? "gave up" : "stopped";
        PrintWriter out = command.getOut();
        out.println("platformer: " + outcome + " at tick " + sim.tickNumber() + ", " + options.origin());
        statistics.print(sim.entities(), out);
        if (profile != null) profile.print(out);
        RunOptions.printChecksum(session, out);
        if (!gaveUp) return CommandLine.ExitCode.OK;
        command.getErr().println("error: the bots found no way to the exit within --ticks " + session.ticks() + ".");
        return NOT_FINISHED;
    }

    /** Reads the state, because a loaded game may have sent {@code LevelFinished} before it was saved. */
    private static boolean finished(Simulation sim) {
        return sim.entities().singleton(Progress.class).finished();
    }
}
