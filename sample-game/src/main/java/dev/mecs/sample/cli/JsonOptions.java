package dev.mecs.sample.cli;

import dev.mecs.diagnostics.json.JsonPlayer;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/**
 * The command-line options that let a program play a sample through JSON lines. They form a group that requires
 * {@code --json}.
 */
public final class JsonOptions {
    @Option(
            names = "--json",
            required = true,
            description = "Prints the view as JSON lines, and reads input as JSON lines. The first line explains them.")
    boolean json;

    @Option(
            names = "--every",
            paramLabel = "TICKS",
            description = "Prints the state this often, or with 0 only when asked (default: once a second).")
    @Nullable
    Integer every;

    @Option(names = "--turn-based", description = "Lets time pass only while the player waits. Not online.")
    boolean turnBased;

    public void check(CommandLine command) {
        if (every != null) OptionChecks.requireRange(command, "--every", every, 0, Integer.MAX_VALUE);
    }

    /**
     * Plays on the standard input until that ends, or until the game is over.
     *
     * @param limited whether the game has a last tick, which it then reaches even if the input ends sooner
     */
    public void play(JsonPlayer player, DoubleConsumer advance, BooleanSupplier over, boolean limited) {
        if (every != null) player.every(every);
        if (turnBased) player.turnBased();
        if (limited) player.continueAfterInput();
        player.play(System.in, advance, over);
    }
}
