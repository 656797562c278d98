package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.internal.checkpoint.Checkpoint;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.migration.SchemaMigration;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.EntityPager;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.storage.StoreLoader;
import java.lang.ref.Cleaner;
import org.jspecify.annotations.Nullable;

/**
 * All of a simulation that depends on its game's code and types: a world, its memory, its schedule and the host's way
 * in. A reload makes another beside it, so a refusal leaves this one untouched.
 */
final class LoadedGame {
    final SimulationBuilder builder;
    final GameVersion version;
    final TypeRegistry registry;
    final World world;
    final Schedule schedule;
    final EntityWriter writer;
    private final SimulationLock lock;
    private final AccessScope hostScope;
    private final Cleaner.Cleanable memory;
    private @Nullable Checkpoint checkpoint;

    /** An empty world, whose start-up methods have not run. */
    LoadedGame(
            SimulationBuilder builder,
            TypeRegistry registry,
            InputQueue input,
            SimulationLock lock,
            EntityWriter.Journal journal) {
        Schedule.Layout layout = new Schedule.Layout(registry, builder.settings());
        this.builder = builder.copy();
        version = builder.version();
        this.registry = registry;
        this.lock = lock;
        Arena arena = new Arena(builder.memoryLimit());
        memory = arena.freeWith(lock);
        try {
            world = new World(layout.columnSets(), arena, builder.firstTick(), input);
            world.setSeeds(builder.seeds());
            schedule = new Schedule(world, layout);
        } catch (RuntimeException | Error e) {
            memory.clean();
            throw e;
        }
        hostScope = AccessScope.ofHost(world.store(), lock);
        writer = new EntityWriter(world, hostScope, journal);
    }

    Checkpoint checkpoint() {
        if (checkpoint == null) checkpoint = new Checkpoint(world);
        return checkpoint;
    }

    SnapshotData snapshot() {
        return new SnapshotData(
                registry.schemaCodec(), world.save(), world.inputQueue().save(), version.fingerprints());
    }

    /** Converts a snapshot to this game's types, and makes room for it. A refusal changes nothing. */
    SnapshotData fit(SnapshotData snapshot, MigrationPlan migration) {
        SnapshotData data = SchemaMigration.fit(snapshot, registry, version.fingerprints(), migration);
        StoreLoader.reserve(world.store(), data.state().store());
        return data;
    }

    LiveMirror mirror() {
        lock.checkOpen();
        return new LiveMirror(world, lock, writer, new EntityPager(hostScope));
    }

    /** Frees the memory. What the host has kept of this world then throws, instead of reading it. */
    void free() {
        hostScope.markReplaced();
        memory.clean();
    }
}
