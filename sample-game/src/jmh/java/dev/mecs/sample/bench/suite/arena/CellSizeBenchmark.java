package dev.mecs.sample.bench.suite.arena;

import dev.mecs.sample.bench.suite.Brief;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The arena's row in Artemis-odb, with cells of several sizes. The suite gives the peers the best. */
@State(Scope.Thread)
public class CellSizeBenchmark extends Brief {
    @Param({"0.4", "0.6", "0.8", "1.0", "1.2", "1.6", "2.4"})
    public float cell;

    private Running running;

    @Setup
    public void populate() {
        running = new ArenaWorkload(2000, cell).start(Engine.ARTEMIS);
    }

    @Benchmark
    public void tick() {
        running.tick();
    }
}
