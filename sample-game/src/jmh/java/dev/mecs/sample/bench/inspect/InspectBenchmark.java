package dev.mecs.sample.bench.inspect;

import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bounce.sim.BounceRegistry;
import dev.mecs.sample.bounce.sim.Population;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick of Bounce: alone, with an inspector whose page is not open, and profiled as for an open page. */
@State(Scope.Thread)
public class InspectBenchmark extends Measured {
    @Param({"100", "10000"})
    public int entities;

    @Param({"none", "attached", "profiled"})
    public String inspector;

    private Simulation sim;
    private Optional<Inspector> attached = Optional.empty();
    private long profiledNanos;

    @Setup
    public void populate() {
        sim = Simulation.builder(BounceRegistry.get())
                .resource(Population.class, new Population(entities))
                .build();
        if (!inspector.equals("none")) {
            attached = Optional.of(Inspector.attach(sim));
        }
        if (inspector.equals("profiled")) {
            sim.profile(report -> profiledNanos += report.nanos());
        }
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkMoved() {
        check(sim.report().visited("Bounce.move") == entities, "the entities moved");
        check(inspector.equals("profiled") == (profiledNanos > 0), "the ticks that were profiled");
        attached.ifPresent(Inspector::close);
        sim.close();
    }
}
