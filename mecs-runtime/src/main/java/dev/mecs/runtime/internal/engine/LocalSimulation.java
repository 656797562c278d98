package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.query.ForwardingEntities;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.recording.Recorder;
import dev.mecs.runtime.internal.replication.LocalSubscriber;
import dev.mecs.runtime.internal.replication.PlayerSlots;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.schedule.stats.TickStatistics;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.spi.GameDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements the public {@code Simulation}: it owns a {@link LoadedGame}, and guards that with a
 * {@link SimulationLock}. The {@link HistoryListeners} and the {@link Publisher} are told of every tick, edit and
 * restore.
 */
final class LocalSimulation implements HostedSimulation, EntityWriter.Journal {
    private static final int KEYFRAME_SECONDS = 10;
    private static final int TRACED_ROWS = 64;

    private final SimulationLock lock = SimulationLock.ofSimulation();
    private final InputQueue inputQueue;
    private final PlayerSlots slots;
    private final Publisher publisher;
    private final Entities entities;
    private final EntityLibrary library;
    private final List<Consumer<TickReport>> profilers = new CopyOnWriteArrayList<>();
    private final HistoryListeners history = new HistoryListeners(lock);
    private volatile HostedSimulation.@Nullable Host room;
    private volatile LoadedGame game;
    private @Nullable InputRollback rollback;
    private volatile @Nullable FailurePause pause;
    // These two are made on first use, since a game needs neither to start.
    private @Nullable Reloader reloader;
    private @Nullable Rewinder rewinder;
    private long changes;

    LocalSimulation(SimulationBuilder builder, boolean start) {
        TypeRegistry registry = TypeRegistry.of(builder.version().game());
        inputQueue = new InputQueue(registry);
        game = new LoadedGame(builder, registry, inputQueue, lock, this);
        slots = new PlayerSlots(inputQueue);
        publisher = new Publisher(game.world.store(), game.world.timers(), game.version, slots);
        Supplier<GameDescriptor> running = () -> game.registry.game();
        Supplier<EntityLibrary> present = () -> game.writer;
        entities = DevHooks.get().adapt(Entities.class, new ForwardingEntities(present), running);
        library = DevHooks.get().adapt(EntityLibrary.class, new ForwardingLibrary(present), running);
        lock.enter();
        try {
            if (start) game.schedule.start();
        } catch (RuntimeException | Error e) {
            game.free();
            throw e;
        } finally {
            lock.exit();
        }
    }

    @Override
    public void edited(FrameBuffer command, int times) {
        changes++;
        history.edited(command, times);
        retryFailedTick();
    }

    @Override
    public void submit(Object message) {
        submit(0, message);
    }

    @Override
    public void submit(int player, Object message) {
        lock.checkOpen();
        inputQueue.submit(player, message);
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
        if (isPausedByFailure()) return;
        boolean profiled = !profilers.isEmpty();
        game.schedule.profile(profiled);
        slots.beforeTick();
        changes++;
        try {
            if (pause != null) {
                if (!pause.tick(game)) return;
            } else if (rollback == null) {
                game.schedule.tick();
            } else {
                rollback.tick(game);
            }
        } catch (RuntimeException | Error e) {
            lock.fail(e);
            game.world.abandonTick();
            history.failed(inputQueue.taken(), e);
            throw e;
        }
        if (!history.isEmpty()) {
            history.ticked(game.world.finishedTick(), inputQueue.taken(), game.world.checksum());
        }
        slots.afterTick();
        publisher.ticked(game.world.finishedTick(), game.schedule.sent());
        if (profiled) {
            TickReport report = game.schedule.report();
            profilers.forEach(listener -> listener.accept(report));
        }
    }

    @Override
    @SuppressWarnings("UnnecessaryMethodReference") // A wrapper, so that closing twice cannot remove an equal listener.
    public Profiling profile(Consumer<TickReport> listener) {
        Consumer<TickReport> wrapper = listener::accept;
        return lock.runExclusively(() -> {
            game.schedule.profile(true);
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
                    publisher.edited(game.world.finishedTick());
                }
            }
        });
    }

    /** Subscribes a view in this process. The caller chooses its player in the same {@link #betweenTicks}. */
    LocalSubscriber subscribe(int player, boolean seesAll) {
        lock.enterToChange();
        try {
            return publisher.subscribeLocal(slots.acquire(player), seesAll, game.world.finishedTick());
        } finally {
            lock.exit();
        }
    }

    @Override
    public void host(@Nullable Host owner) {
        lock.share();
        room = owner;
        if (owner != null) offerToDevMode();
        rollback = owner == null ? null : new InputRollback(game.world, rewinder(), owner);
    }

    @Override
    public TickStatistics lastTick() {
        return game.schedule.lastTick();
    }

    @Override
    public World world() {
        return game.world;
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
    public GameVersion gameVersion() {
        return game.version;
    }

    @Override
    public void addHistoryListener(HistoryListener listener) {
        lock.enter();
        history.add(listener);
        lock.exit();
    }

    @Override
    public GameRegistry game() {
        return game.registry.game();
    }

    @Override
    public void tick(FrameBuffer input) {
        inputQueue.replace(input);
        tick();
    }

    @Override
    public long tickNumber() {
        lock.enter();
        long number = game.world.finishedTick();
        lock.exit();
        return number;
    }

    @Override
    public long checksum() {
        lock.enter();
        try {
            return game.world.checksum();
        } finally {
            lock.exit();
        }
    }

    @Override
    public TickReport report() {
        lock.enter();
        try {
            return game.schedule.report();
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
        return library;
    }

    @Override
    public void edit(FrameBuffer command, int times) {
        game.writer.repeat(command, times);
    }

    @Override
    public TypeRegistry typeRegistry() {
        return game.registry;
    }

    @Override
    public void reload(Builder builder, Migration migration) {
        SimulationBuilder options = SimulationBuilder.of(builder);
        MigrationPlan plan = MigrationPlan.of(migration);
        betweenTicks(() -> {
            LoadedGame next = reloader().prepare(game, options, plan);
            reloader().swap(game, next, plan, () -> game = next);
            retryFailedTick();
        });
    }

    private Reloader reloader() {
        if (reloader == null) reloader = new Reloader(lock, publisher, history, this);
        return reloader;
    }

    private Rewinder rewinder() {
        if (rewinder == null) rewinder = new Rewinder(lock, publisher, history);
        return rewinder;
    }

    @Override
    public void checkReload(SimulationBuilder builder, Migration migration) {
        betweenTicks(() ->
                reloader().prepare(game, builder, MigrationPlan.of(migration)).free());
    }

    @Override
    public SimulationBuilder builder() {
        return game.builder;
    }

    void offerToDevMode() {
        if (DevHooks.get().isActive()) pause = new FailurePause(rewinder());
        DevHooks.get().started(this);
    }

    @Override
    public boolean isPausedByFailure() {
        return pause != null && pause.isPaused();
    }

    @Override
    public void retryFailedTick() {
        if (pause != null) pause.retry();
    }

    @Override
    public void listenToReloads(ReloadListener listener) {
        reloader().listen(listener);
    }

    @Override
    public void refuseReloads(String reason) {
        reloader().refuse(reason);
    }

    /** The game that it runs now, which a reload replaces. */
    LoadedGame loaded() {
        return game;
    }

    @Override
    public Snapshot snapshot() {
        lock.enterToChange();
        try {
            return game.snapshot();
        } finally {
            lock.exit();
        }
    }

    @Override
    public void restore(Snapshot snapshot, Migration migration) {
        lock.enter();
        try {
            rewinder().restore(game, game.fit(SnapshotData.of(snapshot), MigrationPlan.of(migration)));
            retryFailedTick();
        } finally {
            lock.exit();
        }
    }

    @Override
    public void keepCheckpoint() {
        checkNotHosted("A checkpoint");
        lock.enterToChange();
        try {
            game.checkpoint().keep();
        } finally {
            lock.exit();
        }
    }

    @Override
    public void goBack() {
        checkNotHosted("Going back");
        lock.enter();
        try {
            rewinder().goBack(game);
            changes++;
        } finally {
            lock.exit();
        }
    }

    @Override
    public Recording record(Path file) throws IOException {
        return record(file, KEYFRAME_SECONDS * game.registry.game().ticksPerSecond(), TRACED_ROWS);
    }

    @Override
    public Recording record(Path file, int keyframeTicks, int tracedRows) throws IOException {
        lock.enterToChange();
        try {
            history.checkNotRecording();
            return history.record(new Recorder(file, game.world, game::snapshot, keyframeTicks, tracedRows));
        } finally {
            lock.exit();
        }
    }

    @Override
    public void close() {
        checkNotHosted("Simulation.close");
        DevHooks.get().closed(this);
        history.endRecording();
        lock.close();
        publisher.close();
        game.free();
        history.throwUnreportedFailure();
    }
}
