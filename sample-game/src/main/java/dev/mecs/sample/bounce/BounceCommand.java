package dev.mecs.sample.bounce;

import dev.mecs.sample.bounce.sim.BounceRegistry;
import dev.mecs.sample.bounce.window.BounceWindow;
import dev.mecs.sample.cli.LocalSession;
import dev.mecs.sample.cli.OptionChecks;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RunOptions;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code bounce} command, which runs the bouncing sprites in a window or headless. */
@Command(name = "bounce", description = "Bounces sprites in a box.", sortOptions = false)
public final class BounceCommand implements Runnable {
    private static final int MAX_ENTITIES = 10_000_000;
    private static final int HEADLESS_TICKS = 600;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    RunOptions options = new RunOptions();

    @Option(names = "--entities", paramLabel = "N", description = "How many sprites (default: ${DEFAULT-VALUE}).")
    int entities = BounceSetup.DEFAULT_SPRITES;

    @Option(
            names = "--ticks",
            paramLabel = "N",
            description = "Ends after that many ticks (default: " + HEADLESS_TICKS + " if headless).")
    @Nullable
    Integer ticks;

    @Override
    public void run() {
        CommandLine command = spec.commandLine();
        OptionChecks.requireRange(command, "--entities", entities, 0, MAX_ENTITIES);
        if (ticks != null) OptionChecks.requireRange(command, "--ticks", ticks, 0, Integer.MAX_VALUE);
        try (LocalSession session = options.open(command, BounceRegistry.get(), BounceSetup.builder(entities), ticks)) {
            Profile profile = session.play(command.getErr(), () -> showOrRun(command, session));
            session.finish();
            PrintWriter out = command.getOut();
            int size = session.simulation().entities().size();
            out.println("bounce: " + size + " entities, " + session.ticks() + " ticks, " + options.origin());
            profile.print(out);
            RunOptions.printChecksum(session, out);
        }
    }

    private Profile showOrRun(CommandLine command, LocalSession session) {
        Profile profile = new Profile(session.runner());
        if (!options.tryWindow(command, () -> BounceWindow.run(session))) {
            RunOptions.limitByDefault(session, ticks, HEADLESS_TICKS);
            session.runHeadless(() -> false);
        }
        return profile;
    }
}
