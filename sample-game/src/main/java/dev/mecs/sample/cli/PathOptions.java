package dev.mecs.sample.cli;

import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/**
 * The command-line options that make a client's network worse. A group of options takes no mixin, so it extends this.
 */
public class PathOptions {
    private static final int MAX_DELAY_MILLIS = 10_000;
    private static final int PERCENT = 100;

    @Option(names = "--delay", paramLabel = "MS", description = "Adds that many milliseconds to the round trip.")
    int delay;

    @Option(
            names = "--jitter",
            paramLabel = "MS",
            description = "Delays each packet by up to that much more, at random.")
    int jitter;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "Drops that share of the packets, each way.")
    double loss;

    public final SimulatedPath path(CommandLine command) {
        OptionChecks.requireRange(command, "--delay", delay, 0, MAX_DELAY_MILLIS);
        OptionChecks.requireRange(command, "--jitter", jitter, 0, MAX_DELAY_MILLIS);
        if (!(loss >= 0 && loss < PERCENT)) {
            throw new ParameterException(command, "--loss must be from 0 to below 100, but is " + loss + ".");
        }
        return new SimulatedPath(Duration.ofMillis(delay), Duration.ofMillis(jitter), loss / PERCENT);
    }
}
