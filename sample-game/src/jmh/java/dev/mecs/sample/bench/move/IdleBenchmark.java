package dev.mecs.sample.bench.move;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick in which nothing moves, for a small and a large world. */
@State(Scope.Thread)
public class IdleBenchmark extends Measured {
    @Param({"10000", "1000000"})
    public int entities;

    private Simulation sim;

    @Setup
    public void populate() {
        sim = Simulation.builder(MoveRegistry.get()).build();
        sim.edit().spawnMany(entities, new Move.Position(1, 1), new Move.Velocity(0, 0));
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkSkipped() {
        check(sim.report().skipped("Move.move") == entities, "the entities skipped");
        sim.close();
    }
}
