package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.diagnostics.text.FileErrors;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code mecs play} command, which lets a program play any game through JSON lines, locally or on a server. */
@Command(
        name = "play",
        description = "Plays any game as JSON lines, here or on a server: prints a player's view, and reads its input.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PlayCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    GameOptions game = new GameOptions();

    @Option(
            names = "--every",
            paramLabel = "TICKS",
            description = "Prints the state this often, or with 0 only when asked (default: once a second).")
    @Nullable
    Integer every;

    @Option(names = "--turn-based", description = "Lets time pass only while the player waits.")
    boolean turnBased;

    @ArgGroup(exclusive = false)
    @Nullable
    Online online;

    /** The options that need {@code --connect}. */
    static final class Online {
        @Option(names = "--connect", paramLabel = "HOST:PORT", required = true, description = "Plays on that server.")
        String address = "";

        @Option(names = "--room", paramLabel = "NAME", description = "The room (default: main).")
        String room = "main";

        @Option(names = "--pin", paramLabel = "FINGERPRINT", description = "Accepts just this certificate.")
        @Nullable
        String pin;

        @Option(names = "--trust", paramLabel = "PEM", description = "Trusts these authorities, and not the JDK's.")
        @Nullable
        Path trust;

        @Option(names = "--credentials", paramLabel = "TEXT", description = "For the server's authenticator.")
        String credentials = "";
    }

    @Override
    public Integer call() throws IOException {
        if (!game.isGiven()) {
            throw new ParameterException(spec.commandLine(), "Name the game with --class-path and --game.");
        }
        if (turnBased && online != null) {
            throw new ParameterException(spec.commandLine(), "A server waits for nobody, so leave --turn-based out.");
        }
        return GameErrors.translate(() -> online == null ? playLocally() : playOnline(online));
    }

    private int playLocally() throws IOException {
        try (Simulation simulation = game.builder().build();
                Runner runner = Runner.of(simulation);
                View view =
                        View.builder(ViewMirror.plainView(simulation.game())).join(simulation)) {
            return play(simulation.game(), view, runner::update);
        } catch (TickException failure) {
            Terminal.printTrace(failure, spec.commandLine().getErr());
            return 1;
        }
    }

    private int playOnline(Online server) throws IOException {
        Client.Builder builder = Client.builder(server.address)
                .room(server.room)
                .credentials(server.credentials)
                .jitterBuffer(Duration.ZERO);
        if (server.pin != null) builder.pin(server.pin);
        if (server.trust != null) builder.trust(server.trust);
        GameRegistry registry = game.registry();
        try (Client client = builder.join(View.builder(ViewMirror.plainView(registry)))) {
            return play(registry, client.view(), seconds -> {});
        } catch (IOException notJoined) {
            JsonPlayer.printJoinFailure(
                    FileErrors.describe(notJoined), spec.commandLine().getOut());
            throw notJoined;
        }
    }

    private int play(GameRegistry registry, View view, DoubleConsumer advance) {
        JsonPlayer player = new JsonPlayer(registry, view, spec.commandLine().getOut());
        if (every != null) player.every(every);
        if (turnBased) player.turnBased();
        player.play(System.in, advance, () -> false);
        Optional<String> lost = view.disconnected();
        if (lost.isPresent()) throw new CommandFailure("The connection has ended. " + lost.get());
        return 0;
    }
}
