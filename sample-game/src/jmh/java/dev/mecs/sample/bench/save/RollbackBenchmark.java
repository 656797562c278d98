package dev.mecs.sample.bench.save;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Eight ticks of 10,000 sprites, alone and after going back to a snapshot. */
@State(Scope.Thread)
public class RollbackBenchmark extends Measured {
    private static final int TICKS = 8;

    private Simulation sim;
    private Snapshot snapshot;
    private long checksum;

    @Setup
    public void populate() {
        sim = Sprites.bouncing(10_000);
        snapshot = sim.snapshot();
        try (Simulation twin = Sprites.bouncing(10_000)) {
            twin.advance(TICKS);
            checksum = twin.checksum();
        }
    }

    @Benchmark
    public void ticksAlone() {
        sim.advance(TICKS);
    }

    @Benchmark
    public void restoreAndTicks() {
        sim.restore(snapshot);
        sim.advance(TICKS);
    }

    @TearDown
    public void checkState() {
        restoreAndTicks();
        check(sim.checksum() == checksum, "the state after a rollback");
        sim.close();
    }
}
