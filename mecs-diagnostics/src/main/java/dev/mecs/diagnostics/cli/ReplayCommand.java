package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs replay} command, which runs a recording again and checks every tick against it. */
@Command(
        name = "replay",
        description = {
            "Plays a recording with the game's code, and checks every tick.",
            "Exits with 0 if all goes as recorded, 1 if not, and 2 on trouble."
        },
        exitCodeOnExecutionException = Mecs.EXIT_ERROR,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {
    private static final int REDRAW_MILLIS = 100;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A recording.")
    Path file;

    @Mixin
    ReplayOptions replayOptions = new ReplayOptions();

    @Option(names = "--profile", description = "Also prints the time that each method took, the costliest first.")
    boolean profile;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        try (Replay replay = replayOptions.open(file)) {
            MethodTimes times = new MethodTimes();
            // The profiling ends with the simulation.
            if (profile) replay.simulation().profile(times::add);
            boolean matches = playTicks(replay, out) && playFailure(replay, out);
            if (!replay.isComplete()) {
                out.println("The recording was cut short after tick " + replay.lastTick()
                        + ": its process died, or is still writing it.");
            }
            if (profile) times.print(out);
            return matches ? 0 : Mecs.EXIT_DIFFERENT;
        }
    }

    private static boolean playTicks(Replay replay, PrintWriter out) {
        Optional<Desync> desync;
        try {
            desync = Terminal.isInteractive() ? verifyWithBar(replay) : verify(replay, tick -> {});
        } catch (TickException failure) {
            out.println("Tick " + failure.tickNumber() + " failed, but did not when it was recorded:");
            Terminal.printTrace(failure, out);
            return false;
        }
        desync.ifPresentOrElse(
                found -> Terminal.printLines(found, out),
                () -> out.printf(
                        Locale.ROOT,
                        "Ticks %d to %d went as recorded. The checksum is %016x.%n",
                        replay.firstTick(),
                        replay.lastTick(),
                        replay.simulation().checksum()));
        return desync.isEmpty();
    }

    private static Optional<Desync> verifyWithBar(Replay replay) {
        try (ProgressBar bar = ProgressBar.builder()
                .setTaskName("Replaying")
                .setInitialMax(replay.lastTick() - replay.firstTick())
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .setConsumer(new ConsoleProgressBarConsumer(System.out))
                .build()) {
            return verify(replay, tick -> bar.stepTo(tick - replay.firstTick()));
        }
    }

    private static Optional<Desync> verify(Replay replay, LongConsumer progress) {
        Simulation simulation = replay.simulation();
        Optional<Desync> desync = Optional.empty();
        while (desync.isEmpty() && simulation.tickNumber() < replay.lastTick() && replay.tick()) {
            desync = replay.check();
            progress.accept(simulation.tickNumber());
        }
        return desync;
    }

    /** Plays the tick whose exception ended the recording, if one did. */
    private static boolean playFailure(Replay replay, PrintWriter out) {
        String recorded = replay.failure().orElse(null);
        if (recorded == null) {
            return true;
        }
        out.println("The recording ends in an exception: " + Terminal.sanitize(recorded));
        try {
            replay.tick();
        } catch (TickException failure) {
            boolean same = recorded.equals(failure.getMessage());
            out.println(same ? "It happens again:" : "Now there is another:");
            Terminal.printTrace(failure, out);
            return same;
        }
        out.println("It no longer happens.");
        return false;
    }
}
