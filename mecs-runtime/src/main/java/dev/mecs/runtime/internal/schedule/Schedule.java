package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.checkpoint.Checkpoint;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.ObserverTracker;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.command.WorldState;
import dev.mecs.runtime.internal.concurrent.WorkerGroup;
import dev.mecs.runtime.internal.schedule.setup.InterpolatedCopies;
import dev.mecs.runtime.internal.schedule.setup.ReadSources;
import dev.mecs.runtime.internal.schedule.setup.Resources;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.internal.schedule.staging.StagingArea;
import dev.mecs.runtime.internal.schedule.stats.FlightRecording;
import dev.mecs.runtime.internal.schedule.stats.StatisticsReport;
import dev.mecs.runtime.internal.schedule.stats.TickEvent;
import dev.mecs.runtime.internal.schedule.stats.TickProfile;
import dev.mecs.runtime.internal.schedule.stats.TickStatistics;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a game's methods on a {@link World}, one tick at a time: messages, then observers, then systems. A world has one
 * schedule for life, and its caller sees to it that one thread at a time uses the two.
 */
public final class Schedule {
    final World world;
    final Store store;
    final Settings settings;
    final Resources resources;
    final EarlyBuilds earlyBuilds;
    final Batch batch = new Batch();

    /** What the running tick has done so far. */
    TickStatistics statistics;

    private final List<MethodInstance> instances = new ArrayList<>();
    private final @Nullable StagingArea[] stagingAreas;
    private final ReadSources sources;
    private final MessagePhase messages;
    private final ObserverPhase observers;
    private final SystemsPhase systems;
    private TickStatistics finished;
    private boolean profiled;

    /** The columns that a schedule needs of its world: the values, and the copies that its methods read. */
    public static final class Layout {
        private final Settings settings;
        private final ColumnSets columnSets;
        private final ReadSources sources;
        private final List<ObserverTracker.Columns> trackerColumns;

        public Layout(TypeRegistry types, Settings settings) {
            this.settings = settings;
            columnSets = new ColumnSets(types);
            sources = new ReadSources(columnSets, settings.enabled());
            trackerColumns = ObserverPhase.addTrackerColumns(columnSets, settings.enabled());
        }

        public ColumnSets columnSets() {
            return columnSets;
        }
    }

    /** Attaches to a world that was made with the layout's columns. */
    public Schedule(World world, Layout layout) {
        this.world = world;
        settings = layout.settings;
        sources = layout.sources;
        store = world.store();
        GameDescriptor game = store.typeRegistry().game();
        stagingAreas = new StagingArea[settings.threads()];
        resources = Resources.of(game, settings);
        earlyBuilds = new EarlyBuilds(this);
        statistics = new TickStatistics(game.methods().size());
        finished = new TickStatistics(game.methods().size());
        for (int position : settings.enabled()) {
            instances.add(MethodInstance.of(this, position, sources));
        }
        messages = new MessagePhase(this, instances);
        observers = new ObserverPhase(this, instances, layout.trackerColumns);
        systems = new SystemsPhase(this, instances, sources);
    }

    /** Only that worker may ask for its area. */
    StagingArea stagingArea(int worker) {
        StagingArea area = stagingAreas[worker];
        if (area == null) {
            area = new StagingArea(store.typeRegistry().game());
            stagingAreas[worker] = area;
        }
        return area;
    }

    /** The copies that a view's {@code @Interpolated} reads use, and which the view must fill. */
    public Collection<InterpolatedCopies> interpolated() {
        return sources.interpolated();
    }

    /** The copies that its {@code @Confirmed} reads use, which it must fill too. */
    public Collection<ColumnSet> confirmed() {
        return sources.confirmed();
    }

    /** What the last tick sent. */
    public FrameBuffer sent() {
        return finished.sent;
    }

    /** Runs the observers outside a tick, as a view does after each delta. */
    public void observe() {
        observers.run();
    }

    /** For a view, which interprets each tick's messages before it takes in the next tick. */
    public MessagePhase messages() {
        return messages;
    }

    /** What the last tick did, without the copy that a report makes. It is valid until the next tick. */
    public TickStatistics lastTick() {
        return finished;
    }

    public TickReport report() {
        return new StatisticsReport(store.typeRegistry(), world.finishedTick(), finished, settings.enabled());
    }

    /** Runs the start-up methods. What they send goes out with the first tick. */
    public void start() {
        for (MethodInstance instance : instances) {
            if (instance.method.trigger() instanceof Trigger.AtStartup) {
                earlyBuilds.beginPhase();
                new Handler(instance).tryCall(0, null);
            }
        }
        publishStatistics();
    }

    /** Starts or stops measuring, between ticks. */
    public void profile(boolean on) {
        if (on != profiled) {
            profiled = on;
            systems.trackWakes(on);
        }
    }

    public void tick() {
        TickEvent event = FlightRecording.wantsTicks() ? new TickEvent() : null;
        if (event != null) {
            event.begin();
        }
        if (profiled) {
            TickProfile profile = new TickProfile(finished.visited.length);
            statistics.profile = profile;
            long start = System.nanoTime();
            runPhases();
            profile.tickNanos = System.nanoTime() - start;
        } else {
            runPhases();
        }
        if (event != null) {
            event.finish(store.typeRegistry().game().name(), world.tick(), finished);
        }
    }

    private void runPhases() {
        world.beginTick();
        earlyBuilds.beginPhase();
        messages.run();
        earlyBuilds.beginPhase();
        observers.run();
        systems.run();
        if (world.origins().isFollowed()) {
            world.origins().takeFromSent(world.commandBuffer().sent());
        }
        statistics.sent.takeFrom(world.commandBuffer().sent());
        statistics.ticked = true;
        world.endTick();
        publishStatistics();
    }

    /** Whether a frame of a stack is that of a thread which shares a tick's work with others. */
    public static boolean isSharedWork(StackTraceElement frame) {
        return frame.getClassName().equals(WorkerGroup.class.getName());
    }

    /** After a tick has thrown: where the input that was being interpreted starts in the tick's input, or else -1. */
    public int failedInput() {
        return messages.failedInput();
    }

    /** Restores the world, and wakes every system. {@code StoreLoader.reserve} must have passed. */
    public void restore(WorldState state) {
        systems.restore(world.isMidTick());
        earlyBuilds.restored();
        world.restore(state);
        statistics.clear();
        publishStatistics();
    }

    /**
     * Takes the world back to a checkpoint that was kept under this schedule. Only a failed tick wakes every system.
     */
    public void goBack(Checkpoint checkpoint) {
        if (world.isMidTick()) {
            systems.restore(true);
            earlyBuilds.restored();
        }
        checkpoint.goBack();
        statistics.clear();
        publishStatistics();
    }

    private void publishStatistics() {
        TickStatistics next = finished;
        finished = statistics;
        next.clear();
        statistics = next;
    }
}
