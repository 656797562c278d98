package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.FrameBuffer;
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
import dev.mecs.runtime.internal.query.EntityReader;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.recording.Recorder;
import dev.mecs.runtime.internal.replication.PlayerSlots;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.internal.schedule.stats.TickStatistics;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.storage.StoreLoader;
import dev.mecs.runtime.schema.Mirror;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements the public {@code Simulation}: it owns a world, its memory and its {@link Schedule}, and guards them with
 * a {@link SimulationLock}. The {@link HistoryListeners} and the {@link Publisher} are told of every tick, edit and
 * restore.
 */
final class LocalSimulation implements HostedSimulation {
    private static final int KEYFRAME_SECONDS = 10;
    private static final int TRACED_ROWS = 64;

    private final SimulationLock lock = SimulationLock.ofSimulation();
    private final Cleaner.Cleanable memory;
    private final TypeRegistry registry;
    private final SortedMap<String, String> fingerprints;
    private final Map<Class<?>, Object> resources;
    private final InputQueue inputQueue;
    private final World world;
    private final Rewinder rewinder;
    private final PlayerSlots slots;
    private final Publisher publisher;
    private final Entities entities;
    private final EntityWriter entityWriter;
    private final AccessScope hostScope;
    private final List<Consumer<TickReport>> profilers = new CopyOnWriteArrayList<>();
    private final HistoryListeners history = new HistoryListeners(lock);
    private volatile HostedSimulation.@Nullable Host room;
    private @Nullable InputRollback rollback;
    private Schedule schedule;
    private long changes;

    LocalSimulation(
            TypeRegistry registry,
            Settings settings,
            SortedMap<String, String> fingerprints,
            long memoryLimit,
            long tick,
            boolean start) {
        this.registry = registry;
        this.fingerprints = fingerprints;
        resources = settings.resources();
        Arena arena = new Arena(memoryLimit);
        memory = arena.freeWith(lock);
        boolean started = false;
        lock.enter();
        try {
            world = new World(registry, arena, settings.seed(), tick);
            inputQueue = world.inputQueue();
            schedule = new Schedule(world, settings);
            if (start) {
                schedule.start();
            }
            started = true;
        } finally {
            lock.exit();
            if (!started) {
                memory.clean();
            }
        }
        slots = new PlayerSlots(inputQueue);
        publisher = new Publisher(world.store(), world.timers(), slots);
        rewinder = new Rewinder(world, lock, publisher, history, this::takeSnapshot);
        hostScope = AccessScope.ofHost(world.store(), lock);
        entities = new EntityReader(world.queries(), world.timers(), hostScope);
        entityWriter = new EntityWriter(world, hostScope, this::edited);
    }

    private void edited(FrameBuffer command, int times) {
        changes++;
        history.edited(command, times);
    }

    @Override
    public void submit(Object message) {
        submit(0, message);
    }

    @Override
    public void submit(int player, Object message) {
        lock.checkOpen();
        inputQueue.add(player, message);
    }

    @Override
    public void tick() {
        advance(1);
    }

    @Override
    public void advance(long ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("A simulation cannot advance by " + ticks + " ticks. Give 0 or more.");
        }
        long left = ticks;
        do {
            lock.enterToChange();
            try {
                for (boolean first = true; left > 0 && (first || !lock.isWanted()); first = false, left--) {
                    runTick();
                }
            } finally {
                lock.exit();
            }
        } while (left > 0);
    }

    private void runTick() {
        boolean profiled = !profilers.isEmpty();
        schedule.profile(profiled);
        slots.beforeTick();
        changes++;
        try {
            if (rollback == null) {
                schedule.tick();
            } else {
                rollback.tick(schedule);
            }
        } catch (RuntimeException | Error e) {
            lock.fail(e);
            world.abandonTick();
            history.failed(inputQueue.taken(), e);
            throw e;
        }
        if (!history.isEmpty()) {
            history.ticked(world.finishedTick(), inputQueue.taken(), world.checksum());
        }
        slots.afterTick();
        publisher.ticked(world.finishedTick(), schedule.sent());
        if (profiled) {
            TickReport report = schedule.report();
            profilers.forEach(listener -> listener.accept(report));
        }
    }

    @Override
    @SuppressWarnings("UnnecessaryMethodReference") // A wrapper, so that closing twice cannot remove an equal listener.
    public Profiling profile(Consumer<TickReport> listener) {
        Consumer<TickReport> wrapper = listener::accept;
        return lock.runExclusively(() -> {
            schedule.profile(true);
            profilers.add(wrapper);
            return () -> profilers.remove(wrapper);
        });
    }

    @Override
    public <T> T betweenTicks(Supplier<T> action) {
        return lock.runExclusively(() -> {
            try {
                return action.get();
            } finally {
                if (lock.isHealthy()) {
                    publisher.edited(world.finishedTick());
                }
            }
        });
    }

    /** Subscribes a view in this process. Its player is chosen under the lock, so that no other view can take it. */
    UpdateSource subscribe(IntSupplier player, boolean seesAll) {
        return lock.runExclusively(() -> {
            lock.enterToChange();
            try {
                return publisher.subscribeLocal(slots.acquire(player.getAsInt()), seesAll, world.finishedTick());
            } finally {
                lock.exit();
            }
        });
    }

    @Override
    public void host(@Nullable Host owner) {
        lock.share();
        room = owner;
        rollback = owner == null ? null : new InputRollback(world, rewinder, owner);
    }

    @Override
    public TickStatistics lastTick() {
        return schedule.lastTick();
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public long version() {
        return changes + inputQueue.additions();
    }

    void checkNotHosted(String call) {
        if (room != null) {
            throw new IllegalStateException(call + " is refused, since " + room
                    + " ticks and closes its own simulation. Use its runner's pause(), or room.end(reason).");
        }
    }

    boolean reportToHost(Throwable failure) {
        Host current = room;
        if (current != null) current.actionFailed(failure);
        return current != null;
    }

    @Override
    public boolean isHeld() {
        return lock.isHeld();
    }

    @Override
    public Publisher publisher() {
        return publisher;
    }

    @Override
    public PlayerSlots playerSlots() {
        return slots;
    }

    @Override
    public Map<String, String> fingerprints() {
        return fingerprints;
    }

    @Override
    public Map<Class<?>, Object> resources() {
        return resources;
    }

    @Override
    public void addHistoryListener(HistoryListener listener) {
        lock.enter();
        history.add(listener);
        lock.exit();
    }

    @Override
    public GameRegistry game() {
        return registry.game();
    }

    @Override
    public void tick(FrameBuffer input) {
        inputQueue.restore(input);
        tick();
    }

    @Override
    public long tickNumber() {
        lock.enter();
        long number = world.finishedTick();
        lock.exit();
        return number;
    }

    @Override
    public long checksum() {
        lock.enter();
        try {
            return world.checksum();
        } finally {
            lock.exit();
        }
    }

    @Override
    public TickReport report() {
        lock.enter();
        try {
            return schedule.report();
        } finally {
            lock.exit();
        }
    }

    @Override
    public Entities entities() {
        lock.enter();
        lock.exit();
        return entities;
    }

    @Override
    public EntityLibrary edit() {
        lock.enterToChange();
        lock.exit();
        return entityWriter;
    }

    @Override
    public void edit(FrameBuffer command, int times) {
        entityWriter.repeat(command, times);
    }

    @Override
    public TypeRegistry typeRegistry() {
        return registry;
    }

    /** Runs other methods of the same game on the same world, from the next tick on. */
    void replaceSchedule(Settings settings) {
        lock.enterToChange();
        try {
            rewinder.checkpoint().drop();
            Settings old = schedule.settings();
            schedule.close();
            try {
                schedule = new Schedule(world, settings);
            } catch (RuntimeException refusal) {
                schedule = new Schedule(world, old);
                throw refusal;
            }
        } finally {
            lock.exit();
        }
    }

    Mirror mirror() {
        lock.checkOpen();
        return new LiveMirror(world, lock, entityWriter, new EntityPager(hostScope));
    }

    @Override
    public Snapshot snapshot() {
        lock.enterToChange();
        try {
            return takeSnapshot();
        } finally {
            lock.exit();
        }
    }

    private SnapshotData takeSnapshot() {
        return new SnapshotData(registry.schemaCodec(), world.save(), inputQueue.save(), fingerprints);
    }

    @Override
    public void restore(Snapshot snapshot, Migration migration) {
        lock.enter();
        try {
            SnapshotData data =
                    SchemaMigration.fit(SnapshotData.of(snapshot), registry, fingerprints, MigrationPlan.of(migration));
            StoreLoader.reserve(world.store(), data.state().store());
            rewinder.restore(schedule, data);
        } finally {
            lock.exit();
        }
    }

    @Override
    public void keepCheckpoint() {
        checkNotHosted("A checkpoint");
        lock.enterToChange();
        try {
            rewinder.checkpoint().keep();
        } finally {
            lock.exit();
        }
    }

    @Override
    public void goBack() {
        checkNotHosted("Going back");
        lock.enter();
        try {
            rewinder.goBack(schedule);
            changes++;
        } finally {
            lock.exit();
        }
    }

    @Override
    public void dropCheckpoint() {
        lock.enter();
        rewinder.checkpoint().drop();
        lock.exit();
    }

    @Override
    public Recording record(Path file) throws IOException {
        return record(file, KEYFRAME_SECONDS * registry.game().ticksPerSecond(), TRACED_ROWS);
    }

    @Override
    public Recording record(Path file, int keyframeTicks, int tracedRows) throws IOException {
        lock.enterToChange();
        try {
            history.checkNotRecording();
            return history.record(new Recorder(file, world, this::takeSnapshot, keyframeTicks, tracedRows));
        } finally {
            lock.exit();
        }
    }

    @Override
    public void close() {
        checkNotHosted("Simulation.close");
        history.closeAround(() -> {
            lock.close();
            publisher.close();
            memory.clean();
        });
    }
}
