package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.Frame;
import dev.mecs.runtime.ViewInput;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.migration.ViewMigration;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.EntityReader;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.setup.InterpolatedCopies;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.StoreLoader;
import dev.mecs.runtime.internal.tracking.PreviousValues;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.Trigger;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All of a view that depends on its code and types: a world, its memory, its schedule and the copies that its methods
 * read. A reload makes another beside it, so a refusal leaves this one untouched.
 */
final class LoadedView {
    final TypeRegistry registry;
    final int gameRecords;
    final World world;
    final Schedule schedule;
    final List<Interpolator> interpolators = new ArrayList<>();
    final @Nullable Predictor predictor;
    final EntityReader entities;
    final boolean observesRemovals;
    final boolean keepsHistory;
    private final List<PreviousValues> confirmedCopies = new ArrayList<>();
    private final AccessScope hostScope;
    private final Cleaner.Cleanable memory;

    /** An empty world, whose start-up methods have not run. */
    LoadedView(ViewSetup setup, SimulationLock lock, FrameClock clock, ViewInput input) {
        GameDescriptor contents = setup.view().contents();
        registry = TypeRegistry.ofView(contents);
        gameRecords = setup.view().gameRecords();
        predictor = setup.predictor();
        keepsHistory = registry.hasHistory();
        observesRemovals = contents.methods().stream()
                .anyMatch(method -> method.trigger() instanceof Trigger.OnDifference observer
                        && observer.difference() == Trigger.Difference.REMOVED);
        Map<Class<?>, Object> given = new HashMap<>(setup.resources());
        given.put(Frame.class, clock);
        given.put(ViewInput.class, input);
        Arena arena = new Arena(setup.memoryLimit());
        memory = arena.freeWith(lock);
        try {
            Schedule.Layout layout = new Schedule.Layout(registry, Settings.ofView(contents, given));
            world = new World(layout.columnSets(), arena);
            world.timers().follow(clock::tickNumber);
            schedule = new Schedule(world, layout);
            for (InterpolatedCopies copies : schedule.interpolated()) {
                interpolators.add(new Interpolator(world.store(), copies));
            }
            for (ColumnSet copy : schedule.confirmed()) {
                confirmedCopies.add(new PreviousValues(world.store(), copy));
            }
        } catch (RuntimeException | Error e) {
            memory.clean();
            throw e;
        }
        hostScope = AccessScope.ofHost(world.store(), lock);
        entities = new EntityReader(world.queries(), world.timers(), hostScope);
    }

    /** Whether it reads a component that has a history as {@code @Interpolated}. */
    boolean blendsHistory() {
        return interpolators.stream()
                .anyMatch(each -> registry.historyOf(each.blended().type()) > 0);
    }

    /** Takes the state of the view that it replaces, which stays as it is. */
    void takeStateOf(LoadedView old, MigrationPlan migration) {
        SnapshotData stored = new SnapshotData(
                old.registry.schemaCodec(),
                old.world.save(),
                old.world.inputQueue().save(),
                new TreeMap<>());
        SnapshotData data = ViewMigration.fit(stored, old.gameRecords, registry, migration);
        StoreLoader.reserve(world.store(), data.state().store());
        schedule.restore(data.state());
        world.inputQueue().restore(data.input());
    }

    /** Starts the predictor, if there is one, and gives what feeds this world from the source. */
    UpdateApplier connect(UpdateSource source, FrameClock clock, @Nullable Predictor earlier) {
        if (predictor != null) {
            predictor.start(
                    new Predictor.Target(
                            world,
                            schedule,
                            new EntityMirror(world, interpolators),
                            interpolators,
                            clock::ticksAhead,
                            source.player()),
                    earlier);
        }
        return new UpdateApplier(world, schedule, interpolators, clock, source, predictor, gameRecords);
    }

    /** Fills the blended and the confirmed copies for a frame. */
    void fillCopies(double share, long span) {
        for (int i = 0; i < interpolators.size(); i++) {
            interpolators.get(i).mix(share, span);
            world.queries().indexes().invalidate(interpolators.get(i).blended());
        }
        if (!confirmedCopies.isEmpty()) {
            world.store().publish();
            confirmedCopies.forEach(PreviousValues::refresh);
        }
        if (predictor != null) predictor.fillCopies();
    }

    /** Frees the memory. What the host has kept of this world then throws, instead of reading it. */
    void free() {
        hostScope.markReplaced();
        memory.clean();
    }
}
