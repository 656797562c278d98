package dev.mecs.sample.cli;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that every sample takes. */
public final class RunOptions {
    @Option(names = "--headless", description = "Runs without a window, as fast as it can.")
    boolean headless;

    @Option(names = "--seed", paramLabel = "N", description = "The random seed (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    public long seed() {
        return seed;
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
