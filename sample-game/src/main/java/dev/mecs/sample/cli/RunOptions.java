package dev.mecs.sample.cli;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that every sample takes. */
public final class RunOptions {
    @Option(names = "--headless", description = "Runs without a window, as fast as it can.")
    boolean headless;

    @Option(names = "--seed", paramLabel = "N", description = "The random seed (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Mixin
    FileOptions files = new FileOptions();

    /** Starts a new game from the seed, or goes on from a file. */
    public Session open(CommandLine command, GameRegistry game, Simulation.Builder builder) {
        return files.open(command, game, builder.seed(seed));
    }

    /** Whether the game is saved when the run ends, so that it can go on later. */
    public boolean saves() {
        return files.saves();
    }

    /** Where the game came from, for a report. */
    public String origin() {
        return files.source().map(file -> "from " + file).orElse("seed " + seed);
    }

    /** How many ticks to run at most. A replay goes to its end, unless {@code --ticks} was given. */
    public static long tickLimit(CommandLine command, Session session, int ticks) {
        return session.isReplay() && !command.getParseResult().hasMatchedOption("--ticks") ? Long.MAX_VALUE : ticks;
    }

    /** Tells someone who expected a window why none opens. */
    public void noteMissingWindow(PrintWriter err) {
        if (!headless) err.println("This sample has no window, so it runs as with --headless.");
    }

    /** Refuses an option's value unless it is from {@code min} to {@code max}. */
    public static void requireRange(CommandLine command, String option, long value, long min, long max) {
        if (value < min || value > max) {
            throw new ParameterException(
                    command, option + " must be from " + min + " to " + max + ", but is " + value + ".");
        }
    }
}
