package dev.mecs.sample;

import dev.mecs.runtime.net.Server;
import dev.mecs.sample.cli.OptionChecks;
import dev.mecs.sample.cli.PathOptions;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.cli.SessionException;
import dev.mecs.sample.soak.Load;
import dev.mecs.sample.soak.Soak;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code soak} command, which load-tests a server in this process. */
@Command(
        name = "soak",
        description = {
            "Runs a server and its players in this process, on loopback, and prints its figures.",
            "Exits with 1 if a view differs from what its player should see, or a client or a room is lost."
        },
        sortOptions = false)
public final class SoakCommand implements Callable<Integer> {
    private static final int MAX_CLIENTS = 40_000;
    private static final int MAX_SECONDS = 1_000_000;
    private static final int MAX_WARM_UP = 10;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Option(
            names = "--clients",
            paramLabel = "N",
            description = "Players, who fill room after room (default: ${DEFAULT-VALUE}).")
    int clients = 16;

    @Option(names = "--seconds", paramLabel = "N", description = "How long it measures (default: ${DEFAULT-VALUE}).")
    int seconds = 20;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Seconds of play before that (default: a quarter as many, and at most " + MAX_WARM_UP + ").")
    @Nullable
    Integer warmUp;

    @Option(
            names = "--link",
            paramLabel = "KIND",
            description =
                    "quic: a socket for each player. local: views in the rooms' threads. none: input, and no views"
                            + " (default: quic).")
    Load.Link link = Load.Link.QUIC;

    @Option(
            names = "--random",
            description = "Has players move and shoot at random, which costs less than the bots' planning.")
    boolean random;

    @Mixin
    GameOptions rooms = new GameOptions();

    @Mixin
    PathOptions network = new PathOptions();

    @Override
    public Integer call() throws InterruptedException {
        CommandLine command = spec.commandLine();
        OptionChecks.requireRange(command, "--clients", clients, 1, MAX_CLIENTS);
        OptionChecks.requireRange(command, "--seconds", seconds, 1, MAX_SECONDS);
        int before = warmUp == null ? Math.min(seconds / 4, MAX_WARM_UP) : warmUp;
        OptionChecks.requireRange(command, "--warm-up", before, 0, MAX_SECONDS);
        if (link != Load.Link.QUIC) {
            OptionChecks.forbid(
                    command,
                    "a --link without sockets",
                    "--updates",
                    "--bytes-per-second",
                    "--delay",
                    "--jitter",
                    "--loss");
        }
        SampleGame game = rooms.game(command);
        Load load = new Load(game, clients, link, network.path(command), random || link == Load.Link.NONE, rooms.seed);
        Server.Builder server = rooms.server(command, game);
        try {
            Soak.run(server, load, Duration.ofSeconds(before), Duration.ofSeconds(seconds), command.getOut());
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            throw new SessionException(e);
        }
    }
}
