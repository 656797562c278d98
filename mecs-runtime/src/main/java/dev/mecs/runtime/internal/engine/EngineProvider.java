package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewRegistry;
import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.ViewDescriptor;

/** Implements the static methods that build and run simulations and views. */
public final class EngineProvider implements Simulation.Engine {
    static {
        Engines.register(Simulation.Engine.class, new EngineProvider());
    }

    private EngineProvider() {}

    @Override
    public Simulation.Builder builder(GameRegistry registry) {
        return new SimulationBuilder(GameDescriptor.of(registry));
    }

    @Override
    public View.Builder builder(ViewRegistry registry) {
        if (registry instanceof ViewDescriptor view) {
            return new ViewBuilder(view);
        }
        throw new IllegalArgumentException(
                registry + " is no generated registry. For an @EcsView class Screen, give ScreenRegistry.get().");
    }

    @Override
    public void setSpeed(Simulation simulation, float speed) {
        Preconditions.checkInstance(simulation, LocalSimulation.class)
                .publisher()
                .setSpeed(speed);
    }

    @Override
    public boolean isHeld(Simulation simulation) {
        return simulation instanceof LocalSimulation local && local.isHeld();
    }

    @Override
    public boolean isPausedByFailure(Simulation simulation) {
        return simulation instanceof LocalSimulation local && local.isPausedByFailure();
    }

    @Override
    public void checkNotHosted(Simulation simulation, String call) {
        if (simulation instanceof LocalSimulation local) local.checkNotHosted(call);
    }

    @Override
    public boolean reportToHost(Simulation simulation, Throwable failure) {
        return simulation instanceof LocalSimulation local && local.reportToHost(failure);
    }
}
