package dev.mecs.sample.bench.save;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Two ticks of 100,000 entities: alone, with a checkpoint kept between them, and with going back to it afterwards. Each
 * of the two has a tick's changes to copy, and costs the difference from the row before.
 */
@State(Scope.Thread)
public class CheckpointBenchmark extends Measured {
    private static final int ENTITIES = 100_000;

    @Param({"1", "100"})
    public int percentChanging;

    private HostedSimulation sim;

    @Setup
    public void populate() {
        sim = (HostedSimulation) crowd();
    }

    private Simulation crowd() {
        return Crowd.of(ENTITIES, ENTITIES / 100 * percentChanging);
    }

    @Benchmark
    public void twoTicks() {
        sim.tick();
        sim.tick();
    }

    @Benchmark
    public void twoTicksAndKeep() {
        sim.tick();
        sim.keepCheckpoint();
        sim.tick();
    }

    @Benchmark
    public void twoTicksKeepAndGoBack() {
        twoTicksAndKeep();
        sim.goBack();
    }

    @TearDown
    public void checkAgainstATwinThatNeverWentBack() {
        twoTicksKeepAndGoBack();
        sim.tick();
        try (Simulation twin = crowd()) {
            twin.advance(sim.tickNumber() - twin.tickNumber());
            check(twin.checksum() == sim.checksum(), "the state after going back");
        }
        sim.close();
    }
}
