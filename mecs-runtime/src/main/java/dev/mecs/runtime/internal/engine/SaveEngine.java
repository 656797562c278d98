package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.recording.DesyncFinder;
import dev.mecs.runtime.internal.recording.RecordingPlayer;
import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements the static methods that read and migrate snapshots and recordings. */
public final class SaveEngine implements Snapshot.Engine {
    static {
        Engines.register(Snapshot.Engine.class, new SaveEngine());
    }

    private SaveEngine() {}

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
