package dev.mecs.sample.bounce;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bounce.sim.BounceRegistry;
import dev.mecs.sample.bounce.sim.Population;

/**
 * Creates the bounce game's simulation builder with its resources, for this jar's commands and for {@code mecs.jar}.
 */
public final class BounceSetup {
    static final int DEFAULT_SPRITES = 10_000;

    private BounceSetup() {}

    public static Simulation.Builder builder(int sprites) {
        return Simulation.builder(BounceRegistry.get())
                .resource(Population.class, new Population(sprites), sprites + " sprites");
    }

    /** For {@code mecs replay --game}. An {@code --arg} is the number of sprites. */
    public static Simulation.Builder builder(String[] args) {
        if (args.length > 1) throw new IllegalArgumentException("Give only the number of sprites.");
        return builder(args.length == 0 ? DEFAULT_SPRITES : Integer.parseInt(args[0]));
    }
}
