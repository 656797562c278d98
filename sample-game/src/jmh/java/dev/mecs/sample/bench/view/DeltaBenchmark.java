package dev.mecs.sample.bench.view;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick, its delta and a frame that applies it. The entities that move are spread evenly among the rest. */
@State(Scope.Thread)
public class DeltaBenchmark extends Measured {
    @Param({"10000", "1000000"})
    public int entities;

    @Param({"0", "100", "10000"})
    public int moving;

    private Simulation sim;
    private View view;

    @Setup
    public void populate() {
        sim = Simulation.builder(DriftRegistry.get()).build();
        for (int i = 0; i < entities; i++) {
            if (moving > 0 && i % (entities / moving) == 0) {
                sim.edit().spawn(new Drift.Position(0, 0), new Drift.Velocity(1, 2));
            } else {
                sim.edit().spawn(new Drift.Position(0, 0));
            }
        }
        view = View.builder(CopyRegistry.get()).watch(sim);
    }

    @Benchmark
    public void tickAndFrame() {
        sim.tick();
        view.update(0);
    }

    @TearDown
    public void checkCopy() {
        for (Entity entity : sim.entities().with()) {
            check(
                    view.entities()
                            .get(entity, Drift.Position.class)
                            .equals(sim.entities().get(entity, Drift.Position.class)),
                    "the position of " + entity);
        }
        view.close();
        sim.close();
    }
}
