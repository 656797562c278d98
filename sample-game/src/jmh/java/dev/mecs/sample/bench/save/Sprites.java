package dev.mecs.sample.bench.save;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bounce.sim.BounceRegistry;
import dev.mecs.sample.bounce.sim.Population;

/** The bounce sample, well under way. */
final class Sprites {
    private Sprites() {}

    static Simulation bouncing(int count) {
        Simulation sim = Simulation.builder(BounceRegistry.get())
                .resource(Population.class, new Population(count))
                .build();
        sim.advance(60);
        return sim;
    }
}
