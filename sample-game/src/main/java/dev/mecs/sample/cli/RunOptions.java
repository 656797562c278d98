package dev.mecs.sample.cli;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command-line options that every sample takes, and the steps of a local run that depend on them. */
public final class RunOptions {
    @Option(names = "--headless", description = "Runs without a window, as fast as it can.")
    boolean headless;

    @Option(
            names = "--inspect",
            description = "Serves a page that shows and edits the running game, and prints its address.")
    boolean inspect;

    @Option(names = "--seed", paramLabel = "N", description = "The random seed (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Mixin
    FileOptions files = new FileOptions();

    /**
     * Starts a new game from the seed, or goes on from a file. It runs for at most that many ticks, if any are given.
     */
    public LocalSession open(
            CommandLine command, GameRegistry game, Simulation.Builder builder, @Nullable Integer ticks) {
        LocalSession session = files.open(command, game, builder.seed(seed));
        if (ticks != null) session.limit(ticks);
        try {
            if (inspect) command.getOut().println("inspector: " + session.inspect());
        } catch (UncheckedIOException e) {
            session.close();
            throw new SessionException("The inspector cannot start: " + e.getMessage());
        }
        return session;
    }

    public boolean isHeadless() {
        return headless;
    }

    /** Whether the game is saved when the run ends, so that it can go on later. */
    public boolean saves() {
        return files.saves();
    }

    /** Where the game came from, for a report. */
    public String origin() {
        return files.source().map(file -> "from " + file).orElse("seed " + seed);
    }

    /**
     * Runs a window, unless the run is headless. If none can open, it prints why.
     *
     * @param window gives the reason why it could not open, if so
     * @return whether it ran
     */
    public boolean tryWindow(CommandLine command, Supplier<Optional<String>> window) {
        if (headless) return false;
        Optional<String> failure = window.get();
        failure.ifPresent(
                why -> command.getErr().println("No window can open (" + why + "), so this runs as with --headless."));
        return failure.isEmpty();
    }

    /** Gives a headless run an end, unless it has one already or someone is watching it through the inspector. */
    public static void limitByDefault(LocalSession session, @Nullable Integer ticks, int defaultTicks) {
        if (ticks == null && !session.isReplay() && !session.isInspected()) session.limit(defaultTicks);
    }

    /** Prints the last line of every run, after a warning if it is not the checksum that was recorded. */
    public static void printChecksum(LocalSession session, PrintWriter out) {
        session.runner()
                .replay()
                .ifPresent(replay -> replay.leftAt()
                        .ifPresent(tick -> out.println("The replay left its recording at tick " + tick + ".")));
        out.printf(Locale.ROOT, "checksum: %016x%n", session.simulation().checksum());
    }
}
