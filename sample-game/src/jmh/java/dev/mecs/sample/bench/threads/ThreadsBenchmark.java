package dev.mecs.sample.bench.threads;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick of {@link Swarm}: "heavy" has 20,480 orbiting entities, and a number has that many light ones. */
@State(Scope.Thread)
public class ThreadsBenchmark extends Measured {
    @Param({"heavy", "100", "2000"})
    public String world;

    @Param({"1", "2"})
    public int threads;

    private Simulation sim;

    @Setup
    public void populate() {
        sim = build(threads);
    }

    private Simulation build(int threadCount) {
        Simulation built =
                Simulation.builder(SwarmRegistry.get()).threads(threadCount).build();
        if (world.equals("heavy")) {
            for (int i = 0; i < 20_480; i++) {
                built.edit().spawn(new Swarm.Orbit(i * 1e-6, 0));
            }
        } else {
            built.edit()
                    .spawnMany(
                            Integer.parseInt(world),
                            new Swarm.Position(1, 0),
                            new Swarm.Velocity(0, 1),
                            new Swarm.Age(0));
        }
        return built;
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkAgainstOneThread() {
        if (threads > 1) {
            try (Simulation alone = build(1)) {
                alone.advance(sim.tickNumber());
                check(alone.checksum() == sim.checksum(), "the checksum");
            }
        }
        check(
                sim.report().visited(world.equals("heavy") ? "Swarm.orbit" : "Swarm.move")
                        == sim.entities().size(),
                "the entities visited");
        sim.close();
    }
}
