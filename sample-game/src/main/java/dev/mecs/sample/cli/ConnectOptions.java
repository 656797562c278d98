package dev.mecs.sample.cli;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Client;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command-line options that connect a sample to a server. They form a group that requires {@code --connect}. */
public final class ConnectOptions extends PathOptions {
    /** A bot plans as if its input had no delay, so its window must cover any usual round trip. */
    private static final int BOT_ROLLBACK = 32;

    @Option(names = "--connect", paramLabel = "HOST:PORT", required = true, description = "Plays on that server.")
    String address = "";

    @Option(names = "--room", paramLabel = "NAME", description = "The room to join or open (default: main).")
    String room = "main";

    @Option(
            names = "--pin",
            paramLabel = "FINGERPRINT",
            description = "Accepts the certificate whose fingerprint the server printed.")
    @Nullable
    String pin;

    @Option(names = "--trust", paramLabel = "PEM", description = "Trusts these authorities, and not the JDK's.")
    @Nullable
    Path trust;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Plays under a name, with which a new process gets a lost seat back.")
    String name = "";

    @Option(
            names = "--rollback",
            paramLabel = "TICKS",
            arity = "0..1",
            fallbackValue = "8",
            description = "With --lockstep, shows input at once by running up to that many ticks ahead (default: 8).")
    @Nullable
    Integer rollback;

    @Option(
            names = "--lockstep",
            paramLabel = "FOLDER",
            arity = "0..1",
            fallbackValue = "desyncs",
            description = "For a server in lockstep. A desync leaves a recording there (default: desyncs).")
    @Nullable
    Path recordings;

    @Option(names = "--no-prediction", description = "Shows only what the server has confirmed.")
    boolean unpredicted;

    /**
     * Creates the session. It connects when its first view joins.
     *
     * @param game what a client runs ahead, or a peer in lockstep
     * @param statusMessages is told when the connection is lost and when it is back
     */
    public RemoteSession open(
            CommandLine command, Simulation.Builder game, @Nullable Integer ticks, Consumer<String> statusMessages) {
        if (rollback != null && recordings == null) {
            throw new ParameterException(command, "--rollback needs --lockstep.");
        }
        if (pin != null && trust != null) {
            throw new ParameterException(command, "--pin cannot be combined with --trust.");
        }
        SimulatedPath path = path(command);
        try {
            // A first builder checks the options now.
            client(game, path);
            return new RemoteSession(
                    () -> client(game, path),
                    person -> recordings != null || unpredicted ? person : person.predict(game),
                    bot -> recordings != null
                            ? bot.rollback(Objects.requireNonNullElse(rollback, BOT_ROLLBACK))
                            : bot.predict(game),
                    name,
                    ticks == null ? Long.MAX_VALUE : ticks,
                    statusMessages);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }

    private Client.Builder client(Simulation.Builder game, SimulatedPath path) {
        Client.Builder builder = path.applyTo(Client.builder(address).room(room));
        if (pin != null) builder.pin(pin);
        if (trust != null) builder.trust(trust);
        if (recordings != null) builder.lockstep(game, recordings);
        if (rollback != null) builder.rollback(rollback);
        return builder;
    }
}
