package dev.mecs.behaviour;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Builds simulations of one game for a test, and closes them and their pools after it. */
public final class Simulations implements AfterEachCallback {
    private final GameRegistry game;
    private final Log log = new Log();
    private final List<Runnable> closers = new ArrayList<>();

    public Simulations(GameRegistry game) {
        this.game = game;
    }

    public Simulation start() {
        return start(builder -> builder);
    }

    public Simulation start(UnaryOperator<Simulation.Builder> options) {
        Simulation sim =
                options.apply(Simulation.builder(game).resource(Log.class, log)).build();
        closers.add(sim::close);
        return sim;
    }

    public Simulation only(String... methods) {
        return start(builder -> builder.only(methods));
    }

    /** What the games have written to their {@link Log} since the last call. */
    public List<Object> logged() {
        return log.take();
    }

    public ExecutorService pool(int threads) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        closers.add(pool::shutdownNow);
        return pool;
    }

    /** Makes a simulation use its threads however small the work is. */
    public static Simulation.Builder splitting(Simulation.Builder builder, int threads, Executor pool) {
        ((SimulationBuilder) builder).splitAllWork();
        return builder.threads(threads, pool);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        closers.forEach(Runnable::run);
    }
}
