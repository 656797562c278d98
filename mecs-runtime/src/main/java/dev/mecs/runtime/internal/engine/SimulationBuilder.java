package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.prediction.ClientPredictor;
import dev.mecs.runtime.internal.prediction.PredictionStatistics;
import dev.mecs.runtime.internal.recording.ReplayableSimulation;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Checks and collects a simulation's options. */
public final class SimulationBuilder implements Simulation.Builder {
    private static final int MAX_THREADS = 256;

    private final GameDescriptor game;
    private final GivenResources resources;
    private @Nullable Set<Integer> only;
    private Seeds seeds = Seeds.ZERO;
    private int threads = 1;
    // Only one thread needs no pool, and starting the common one takes time.
    private @Nullable Executor pool;
    private boolean executeAll;
    private boolean verify;
    private boolean splitAllWork;
    private long memoryLimit = Preconditions.DEFAULT_MEMORY_LIMIT;
    private long tick;

    SimulationBuilder(GameDescriptor game) {
        this.game = game;
        resources = new GivenResources(game);
    }

    @Override
    public SimulationBuilder seed(long value) {
        seeds = seeds.withPlain(value);
        return this;
    }

    @Override
    public SimulationBuilder predictableSeed(long value) {
        seeds = seeds.withPredictable(value);
        return this;
    }

    @Override
    public SimulationBuilder threads(int count) {
        return threads(count, ForkJoinPool.commonPool());
    }

    @Override
    public SimulationBuilder threads(int count, Executor executor) {
        if (count < 1 || count > MAX_THREADS) {
            throw new IllegalArgumentException(
                    "A simulation cannot run on " + count + " threads. Give 1 to " + MAX_THREADS + ".");
        }
        pool = Preconditions.checkNotNull(executor, "The pool");
        threads = count;
        return this;
    }

    @Override
    public SimulationBuilder executeAllSystems(boolean value) {
        executeAll = value;
        return this;
    }

    @Override
    public SimulationBuilder verify(boolean value) {
        verify = value;
        return this;
    }

    @Override
    public <T> SimulationBuilder resource(Class<T> type, T value) {
        resources.put(type, value, null);
        return this;
    }

    @Override
    public <T> SimulationBuilder resource(Class<T> type, T value, String fingerprint) {
        resources.put(type, value, Preconditions.checkNotNull(fingerprint, "The fingerprint"));
        return this;
    }

    @Override
    public SimulationBuilder only(String... methods) {
        game.checkCurrent();
        Set<Integer> positions = new TreeSet<>();
        for (String method : methods) {
            positions.addAll(game.positionsOf(method));
        }
        only = positions;
        return this;
    }

    @Override
    public SimulationBuilder memoryLimit(long bytes) {
        memoryLimit = Preconditions.memoryLimit(bytes);
        return this;
    }

    /** For tests: uses the threads however small the work is, so that small worlds can show races. */
    public SimulationBuilder splitAllWork() {
        splitAllWork = true;
        return this;
    }

    /** For tests: starts as if this many ticks had passed, which would take too long to run. */
    public SimulationBuilder startAfterTick(long number) {
        tick = number;
        return this;
    }

    @Override
    public Simulation build() {
        LocalSimulation simulation = of(this).build(true);
        simulation.offerToDevMode();
        return simulation;
    }

    /** A builder with the same options, which later calls on this one do not change. */
    public SimulationBuilder copy() {
        SimulationBuilder copy = withOptions(game);
        copy.resources.putAll(resources);
        return copy;
    }

    public GameDescriptor descriptor() {
        return game;
    }

    /** A builder with the same options for another version of the game, and with each resource as that needs it. */
    public SimulationBuilder withCode(
            GameDescriptor other, BiFunction<Class<?>, Object, Map.Entry<Class<?>, Object>> resource) {
        SimulationBuilder copy = withOptions(other);
        copy.resources.putAllConverted(resources, resource);
        return copy;
    }

    /** A builder for that game with all of this one's options but its resources. */
    private SimulationBuilder withOptions(GameDescriptor other) {
        SimulationBuilder copy = new SimulationBuilder(other);
        if (only != null) {
            copy.only(only.stream()
                    .map(position -> game.methods().get(position).name())
                    .toArray(String[]::new));
        }
        copy.seeds = seeds;
        copy.threads = threads;
        copy.pool = pool;
        copy.executeAll = executeAll;
        copy.verify = verify;
        copy.splitAllWork = splitAllWork;
        copy.memoryLimit = memoryLimit;
        copy.tick = tick;
        return copy;
    }

    /** Casts a builder that a user gave. In dev mode it gives one with the newest code. */
    public static SimulationBuilder of(Simulation.Builder builder) {
        Preconditions.checkInstance(Preconditions.checkNotNull(builder, "The builder"), SimulationBuilder.class);
        return (SimulationBuilder) DevHooks.get().newest(builder);
    }

    /** Runs the game's predicted methods for a client that has that view. */
    public ClientPredictor buildPredictor(ViewBuilder view, PredictionStatistics statistics) {
        view.checkFits(version());
        return new ClientPredictor(game, resources.values(), memoryLimit, statistics);
    }

    /** The fingerprints of its resources by class name, with {@code absent} for each that has none. */
    public Map<String, String> fingerprints(String absent) {
        Map<String, String> all = new HashMap<>(resources.fingerprints());
        resources.values().keySet().forEach(type -> all.putIfAbsent(game.resourceName(type), absent));
        return all;
    }

    /** A simulation that has not run its start-up, since it is about to be restored. */
    ReplayableSimulation buildEmpty() {
        LocalSimulation simulation = build(false);
        DevHooks.get().startedReplay();
        simulation.refuseReloads("A replay cannot be reloaded. Open the recording again with the other builder.");
        return simulation;
    }

    Settings settings() {
        game.checkCurrent();
        Set<Integer> enabled = only != null ? only : Settings.allMethods(game);
        return new Settings(threads, pool, splitAllWork, executeAll, verify, resources.values(), enabled);
    }

    GameVersion version() {
        game.checkCurrent();
        return new GameVersion(game, resources.values(), resources.fingerprints());
    }

    long memoryLimit() {
        return memoryLimit;
    }

    Seeds seeds() {
        return seeds;
    }

    long firstTick() {
        return tick;
    }

    LocalSimulation build(boolean start) {
        return new LocalSimulation(this, start);
    }
}
