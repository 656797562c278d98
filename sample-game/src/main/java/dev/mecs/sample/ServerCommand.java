package dev.mecs.sample;

import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.runtime.net.Agones;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.sample.cli.MetricsPage;
import dev.mecs.sample.cli.OptionChecks;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.cli.SessionException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code server} command, which hosts rooms of the platformer or the arena. */
@Command(
        name = "server",
        description = {
            "Runs rooms of one game on one UDP port, until Ctrl+C or SIGTERM.",
            "A room opens when a client asks for it. It holds four players, or eight in the arena."
        },
        sortOptions = false)
public final class ServerCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_ROOMS = 100_000;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_-]{0,40}");
    private static final Duration AGONES_IDLE = Duration.ofMinutes(5);

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    GameOptions rooms = new GameOptions();

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The UDP port, or 0 for a free one (default: ${DEFAULT-VALUE}).")
    int port = 7777;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where it listens. 0.0.0.0 lets other machines in (default: loopback).")
    InetAddress bind = InetAddress.getLoopbackAddress();

    @Option(
            names = "--saves",
            paramLabel = "FOLDER",
            description = "Saves the rooms there when it stops, and resumes them when it starts.")
    @Nullable
    Path saves;

    @Option(
            names = "--certificate",
            paramLabel = "PEM",
            description = "Its certificate chain (default: it makes its own, for clients to pin).")
    @Nullable
    Path certificate;

    @Option(names = "--key", paramLabel = "PEM", description = "The certificate's unencrypted PKCS #8 key.")
    @Nullable
    Path key;

    @Option(names = "--max-rooms", paramLabel = "N", description = "Opens no more rooms (default: ${DEFAULT-VALUE}).")
    int maxRooms = 50;

    @Option(
            names = "--lockstep",
            paramLabel = "FOLDER",
            arity = "0..1",
            fallbackValue = "desyncs",
            description = "Sends inputs, not deltas. A desync leaves a recording there (default: desyncs).")
    @Nullable
    Path recordings;

    @Option(
            names = "--metrics",
            paramLabel = "PORT",
            description = "Serves Prometheus' /metrics on that TCP port, or with 0 on a free one.")
    @Nullable
    Integer metricsPort;

    @Option(
            names = "--metrics-bind",
            paramLabel = "ADDRESS",
            description = "Where /metrics listens (default: loopback).")
    InetAddress metricsBind = InetAddress.getLoopbackAddress();

    @Option(names = "--agones", description = "Reports to the Agones sidecar at AGONES_SDK_HTTP_PORT.")
    boolean agones;

    @Option(names = "--inspect", description = "Prints the address of an inspector for each room that opens.")
    boolean inspect;

    @Override
    public Integer call() {
        CommandLine command = spec.commandLine();
        SampleGame game = rooms.game(command);
        check(command);
        PrintWriter out = command.getOut();
        Server.Builder builder = builder(command, game);
        if (agones) builder.listener(sidecar(command));
        try (MetricsPage page =
                metricsPort == null ? null : new MetricsPage(new InetSocketAddress(metricsBind, metricsPort))) {
            if (page != null) builder.listener(page.listener());
            if (inspect) builder.listener(inspectors(out));
            // The log is the last listener, so that the others are ready when a script sees its first line.
            Server server =
                    builder.listener(ServerListener.logging(out::println)).start();
            if (page != null) out.println("Metrics at " + page.url());
            if (recordings != null) out.println("Lockstep hides nothing: every client has the whole state.");
            out.println("Join with: " + joinCommand(game, server));
            awaitEnd(server);
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            throw new SessionException(e);
        }
    }

    private void check(CommandLine command) {
        OptionChecks.requireRange(command, "--port", port, 0, MAX_PORT);
        OptionChecks.requireRange(command, "--max-rooms", maxRooms, 1, MAX_ROOMS);
        if (metricsPort != null) OptionChecks.requireRange(command, "--metrics", metricsPort, 0, MAX_PORT);
        if (metricsPort == null && command.getParseResult().hasMatchedOption("--metrics-bind")) {
            throw new ParameterException(command, "--metrics-bind needs --metrics, which gives the port.");
        }
        if ((certificate == null) != (key == null)) {
            throw new ParameterException(command, "Give both --certificate and --key, or neither.");
        }
    }

    private Server.Builder builder(CommandLine command, SampleGame game) {
        Server.Builder builder = rooms.server(command, game)
                .address(new InetSocketAddress(bind, port))
                .maxRooms(maxRooms)
                .authenticator(ServerCommand::account);
        if (saves != null) builder.saveIn(saves);
        if (certificate != null && key != null) builder.certificate(certificate, key);
        if (recordings != null) builder.lockstep(recordings).revealHiddenState();
        return builder;
    }

    /** The sample accepts any well-formed name. A real game would check a token here. */
    private static String account(Login login) throws RefusedException {
        if (!NAME.matcher(login.credentials()).matches()) {
            throw new RefusedException("A name has up to 40 letters, digits, - and _.");
        }
        return login.credentials();
    }

    /** Each inspector closes with its room. */
    private static ServerListener inspectors(PrintWriter out) {
        return new ServerListener() {
            @Override
            public void roomOpened(Room room) {
                out.println("Room " + room.name() + ": inspector at "
                        + Inspector.attach(room).url());
            }
        };
    }

    private static Agones sidecar(CommandLine command) {
        try {
            return Agones.fromEnvironment(warning -> command.getOut().println("Warning: " + warning))
                    .closeWhenIdle(AGONES_IDLE);
        } catch (IllegalStateException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }

    private String joinCommand(SampleGame game, Server server) {
        String host = bind.isAnyLocalAddress() || certificate != null ? "HOST" : bind.getHostAddress();
        return game.name() + " --connect " + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.address().getPort()
                + (certificate == null ? " --pin " + server.fingerprint() : "")
                + rooms.level.forClients()
                + (recordings == null ? "" : " --lockstep");
    }

    private static void awaitEnd(Server server) throws IOException {
        try {
            server.ended().toCompletableFuture().get();
        } catch (ExecutionException e) {
            throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            server.close();
        }
    }
}
