package dev.mecs.sample.bounce;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bounce.sim.BounceRegistry;
import dev.mecs.sample.bounce.sim.Population;
import dev.mecs.sample.cli.Profile;
import dev.mecs.sample.cli.RunOptions;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "bounce", description = "Bounces sprites in a box.", sortOptions = false)
public final class BounceCommand implements Runnable {
    private static final int MAX_ENTITIES = 10_000_000;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    RunOptions options = new RunOptions();

    @Option(names = "--entities", paramLabel = "N", description = "How many sprites (default: ${DEFAULT-VALUE}).")
    int entities = 10_000;

    @Option(names = "--ticks", paramLabel = "N", description = "How many ticks to run (default: ${DEFAULT-VALUE}).")
    int ticks = 600;

    @Override
    public void run() {
        CommandLine command = spec.commandLine();
        RunOptions.requireRange(command, "--entities", entities, 0, MAX_ENTITIES);
        RunOptions.requireRange(command, "--ticks", ticks, 0, Integer.MAX_VALUE);
        options.noteMissingWindow(command.getErr());

        try (Simulation sim = Simulation.builder(BounceRegistry.get())
                .seed(options.seed())
                .resource(Population.class, new Population(entities))
                .build()) {
            Profile profile = new Profile(BounceRegistry.get(), sim);
            for (int i = 0; i < ticks; i++) profile.tick();

            PrintWriter out = command.getOut();
            out.println("bounce: " + entities + " entities, " + ticks + " ticks, seed " + options.seed());
            profile.print(out);
        }
    }
}
