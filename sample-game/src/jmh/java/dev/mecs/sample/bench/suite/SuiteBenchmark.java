package dev.mecs.sample.bench.suite;

import com.sun.management.ThreadMXBean;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick of one row in one engine, checked against the row's model afterwards. */
@State(Scope.Thread)
public class SuiteBenchmark extends Brief {
    private static final int CROWD_ENTITIES = 2048;
    private static final int CROWD_TICKS = 60;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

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

    /** What the row's number of entities is divided by. */
    @Param("1")
    public int divisor;

    private Workload workload;
    private Running running;
    private long ticks;

    /** Weighs one more tick after each iteration, so that none of JMH's own allocation is counted. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Garbage {
        public long bytes;

        @TearDown(Level.Iteration)
        public void weigh(SuiteBenchmark benchmark) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            benchmark.tick(this);
            bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
    }

    @Setup
    public void populate() {
        System.setProperty("dominion.show-banner", "false");
        if (crowded && engine == Engine.MECS) {
            playEveryGame();
        }
        workload = row.workload(row.entities() / divisor);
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
    public void tick(Garbage garbage) {
        running.tick();
        ticks++;
    }

    @TearDown
    public void check() {
        workload.check(running, ticks);
        running.close();
    }
}
