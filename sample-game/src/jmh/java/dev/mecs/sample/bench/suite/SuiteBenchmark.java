package dev.mecs.sample.bench.suite;

import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One tick of one row in one engine, checked against the row's model afterwards. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 10, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 20, time = 40, timeUnit = TimeUnit.MILLISECONDS)
public class SuiteBenchmark {
    private static final int CROWD_ENTITIES = 2048;
    private static final int CROWD_TICKS = 60;

    @Param
    public Row row;

    @Param
    public Engine engine;

    /**
     * Whether MECS first plays every row's game, so that the JIT has seen many systems, types and both kinds of
     * accessor, as in a real game. The peers always have their JVM to themselves.
     */
    @Param("true")
    public boolean crowded;

    private Workload workload;
    private Running running;
    private long ticks;

    @Setup
    public void populate() {
        if (crowded && engine == Engine.MECS) {
            playEveryGame();
        }
        workload = row.workload(row.entities());
        running = workload.start(engine);
        // Packs the peers' components in the order of their making, which is their best case.
        System.gc();
    }

    private static void playEveryGame() {
        for (Row other : Row.values()) {
            try (Running game =
                    other.workload(Math.min(other.entities(), CROWD_ENTITIES)).start(Engine.MECS)) {
                for (int tick = 0; tick < CROWD_TICKS; tick++) {
                    game.tick();
                }
            }
        }
    }

    @Benchmark
    public void tick() {
        running.tick();
        ticks++;
    }

    @TearDown
    public void check() {
        workload.check(running, ticks);
        running.close();
    }
}
