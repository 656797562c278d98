package dev.mecs.sample.cli;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.PlayerSetup.Role;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * A command that plays a {@link SampleGame}, locally or online: in a client, with bots or through JSON. A subclass adds
 * the game's own options, its clients and its statistics.
 */
public abstract class PlayCommand implements Callable<Integer> {
    private static final int MAX_THREADS = 256;
    private static final int NOT_FINISHED = 1;
    private static final int HEADLESS_TICKS = 18_000;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    protected RunOptions options = new RunOptions();

    @Option(names = "--bot", description = "Has a bot play in your place.")
    boolean bot;

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "How many play. Bots are all but the first (default: ${DEFAULT-VALUE}).")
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

    /** Checks the game's own options, and gives the game that they describe. */
    protected abstract SampleGame game(CommandLine command);

    /** Runs a client until the session is over, or gives false if there is none. */
    protected abstract boolean show(CommandLine command, GameSession session, PlayerSetup setup);

    /** Counts what happened in a tick of a local game. */
    protected abstract void count(Simulation sim);

    /** One line about all that was counted. */
    protected abstract String statistics();

    /** What went wrong if headless bots do not finish, as the start of a sentence. */
    protected abstract String notFinished();

    /** Where news of the connection goes. */
    protected Consumer<String> statusMessages(CommandLine command) {
        return command.getErr()::println;
    }

    @Override
    public final Integer call() {
        CommandLine command = spec.commandLine();
        check(command);
        SampleGame game = game(command);
        OptionChecks.requireRange(command, "--players", players, 1, game.maxPlayers());
        Simulation.Builder builder = game.simulation().threads(threads);
        return connect == null ? playLocally(command, game, builder) : playOnline(command, game, builder, connect);
    }

    private void check(CommandLine command) {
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
    }

    private int playLocally(CommandLine command, SampleGame game, Simulation.Builder builder) {
        try (LocalSession session = options.open(command, game.registry(), builder, ticks)) {
            if (json != null) {
                View view = session.join(game.plainView());
                addBots(session, game, 2);
                json.play(jsonPlayer(command, game, view), session::advance, session::isOver, ticks != null);
                session.finish();
                return CommandLine.ExitCode.OK;
            }
            session.runner().afterTick(() -> count(session.simulation()));
            PlayerSetup setup =
                    new PlayerSetup(game, bot ? Role.WATCHER : Role.PERSON, () -> addBots(session, game, bot ? 1 : 2));
            Profile profile = session.play(command.getErr(), () -> showOrRun(command, session, setup))
                    .orElse(null);
            session.finish();
            return report(command, game, session, profile);
        }
    }

    /** Adds the bots, unless this is a replay, which already has its players. */
    private void addBots(LocalSession session, SampleGame game, int firstPlayer) {
        if (session.isReplay()) return;
        session.onClose(new LocalBots(session.runner(), game.bots(), firstPlayer, players)::close);
    }

    /** Only a headless run gives a profile. */
    private Optional<Profile> showOrRun(CommandLine command, LocalSession session, PlayerSetup setup) {
        return show(command, session, setup) ? Optional.empty() : Optional.of(runHeadless(session, setup.game()));
    }

    private Profile runHeadless(LocalSession session, SampleGame game) {
        addBots(session, game, 1);
        Profile profile = new Profile(session.runner());
        RunOptions.limitByDefault(session, ticks, HEADLESS_TICKS);
        session.runHeadless(() -> !session.isReplay()
                && game.endTick(session.simulation().entities()).isPresent());
        return profile;
    }

    /** Only a headless run has a profile, and only there is an unfinished round a failure. */
    private int report(CommandLine command, SampleGame game, LocalSession session, @Nullable Profile profile) {
        Simulation sim = session.simulation();
        boolean finished = game.endTick(sim.entities()).isPresent();
        boolean gaveUp =
                profile != null && !(finished || session.isReplay() || session.wasStopped() || options.saves());
        String outcome = finished ? game.outcome(sim.entities()) : gaveUp ? "gave up" : "stopped";
        PrintWriter out = command.getOut();
        out.println(game.name() + ": " + outcome + " at tick " + sim.tickNumber() + ", " + options.origin());
        out.println(statistics());
        game.printPlayers(sim.entities(), out);
        if (profile != null) profile.print(out);
        RunOptions.printChecksum(session, out);
        if (!gaveUp) return CommandLine.ExitCode.OK;
        command.getErr().println("error: " + notFinished() + " within --ticks " + session.ticks() + ".");
        return NOT_FINISHED;
    }

    private int playOnline(CommandLine command, SampleGame game, Simulation.Builder builder, ConnectOptions server) {
        try (RemoteSession session = server.open(command, builder, ticks, statusMessages(command));
                OnlineBots onlineBots = new OnlineBots(game, session::joinAsBot)) {
            if (json != null) {
                View view = session.joinWithoutDelay(game.plainView());
                onlineBots.add(players - 1).start();
                JsonPlayer player = jsonPlayer(command, game, view);
                json.play(player, seconds -> session.pollConnection(), session::isOver, ticks != null);
                session.advance(0); // Throws if the connection was lost.
                return CommandLine.ExitCode.OK;
            }
            Role role = !bot ? Role.PERSON : game.hasSight() ? Role.BOT : Role.WATCHER;
            int others = role == Role.WATCHER ? players : players - 1;
            PlayerSetup setup =
                    new PlayerSetup(game, role, () -> onlineBots.add(others).start());
            if (!show(command, session, setup)) runBots(game, session, onlineBots, command.getOut());
            return CommandLine.ExitCode.OK;
        }
    }

    private void runBots(SampleGame game, RemoteSession session, OnlineBots onlineBots, PrintWriter out) {
        List<View> bots = onlineBots.add(players).views();
        bots.forEach(view -> out.println("joined as player " + view.player() + " at tick " + view.tickNumber()));
        onlineBots.playUntil(() -> {
            session.advance(0);
            return session.isOver() || onlineBots.hasFinished();
        });
        View view = bots.get(0);
        String outcome = onlineBots.hasFinished() ? game.outcome(view.entities()) : "stopped";
        out.println(game.name() + ": " + outcome + " at tick " + view.tickNumber());
        game.printPlayers(view.entities(), out);
        out.println(session.statistics());
    }

    private static JsonPlayer jsonPlayer(CommandLine command, SampleGame game, View view) {
        JsonPlayer player = new JsonPlayer(game.registry(), view, command.getOut());
        game.explain(player);
        return player;
    }
}
