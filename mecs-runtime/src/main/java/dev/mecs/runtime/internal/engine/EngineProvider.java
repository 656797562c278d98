package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.spi.GameDescriptor;

/** The service through which the API reaches this package. */
public final class EngineProvider implements Simulation.Engine {
    public EngineProvider() {}

    @Override
    public Simulation.Builder builder(GameRegistry registry) {
        if (registry instanceof GameDescriptor game) {
            return new SimulationBuilder(game);
        }
        throw new IllegalArgumentException(
                registry + " is no generated registry. For an @EcsGame class Bounce, give BounceRegistry.get().");
    }
}
