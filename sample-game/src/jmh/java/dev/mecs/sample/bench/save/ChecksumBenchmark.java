package dev.mecs.sample.bench.save;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bounce.sim.Position;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Editing the position of some sprites, chosen at random, and then taking the checksum. */
@State(Scope.Thread)
public class ChecksumBenchmark extends Measured {
    @Param({"10240", "1024000"})
    public int entities;

    @Param({"0", "1", "100"})
    public int changed;

    private Simulation sim;
    private List<Entity> picks;
    private int round;

    @Setup
    public void populate() {
        sim = Sprites.bouncing(entities);
        List<Entity> all = sim.entities().with();
        picks = new Random(1).ints(changed, 0, entities).mapToObj(all::get).toList();
        sim.checksum();
    }

    @Benchmark
    public long editAndChecksum() {
        Position position = new Position(++round % 1000, 0);
        for (Entity entity : picks) {
            sim.edit().set(entity, position);
        }
        return sim.checksum();
    }

    @TearDown
    public void checkAgainstAFreshSum() {
        try (Simulation fresh = Sprites.bouncing(0)) {
            fresh.restore(sim.snapshot());
            check(fresh.checksum() == sim.checksum(), "the checksum");
        }
        sim.close();
    }
}
