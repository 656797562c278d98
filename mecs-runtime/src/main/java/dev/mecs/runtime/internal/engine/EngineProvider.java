package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewRegistry;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.recording.DesyncFinder;
import dev.mecs.runtime.internal.recording.RecordingPlayer;
import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements the static methods of the public API. */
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

    @Override
    public Snapshot readSnapshot(Path file) throws IOException {
        return SnapshotData.read(file);
    }

    @Override
    public Migration migration() {
        return MigrationPlan.NONE;
    }

    @Override
    public Replay openReplay(Path file, Simulation.Builder builder, Migration migration) throws IOException {
        return RecordingPlayer.open(
                file,
                Preconditions.checkInstance(builder, SimulationBuilder.class)::buildEmpty,
                MigrationPlan.of(migration));
    }

    @Override
    public Optional<Desync> compare(Path first, Path second, Simulation.@Nullable Builder builder) throws IOException {
        return DesyncFinder.between(
                first,
                second,
                builder == null ? null : Preconditions.checkInstance(builder, SimulationBuilder.class)::buildEmpty);
    }
}
