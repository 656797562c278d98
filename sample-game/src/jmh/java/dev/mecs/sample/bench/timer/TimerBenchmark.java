package dev.mecs.sample.bench.timer;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bench.timer.Camp.Blessed;
import dev.mecs.sample.bench.timer.Camp.Distance;
import dev.mecs.sample.bench.timer.Camp.Marching;
import dev.mecs.sample.bench.timer.Camp.Shield;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick in which 100 entities move, beside 100,000 that have a shield. */
@State(Scope.Thread)
public class TimerBenchmark extends Measured {
    private static final int SHIELDS = 100_000;
    private static final int MARCHING = 100;

    /** What the shields' timers do. */
    public enum Timers {
        /** There are none. */
        NONE,
        /** Each is due in a tick of its own, long after the benchmark has ended. */
        WAITING,
        /** Each starts again in every tick, before it is due. */
        RENEWED,
        /** Each expires in every tick, and is set again. */
        EXPIRING
    }

    @Param
    public Timers timers;

    private Simulation sim;
    private List<Entity> shielded;
    private Entity marcher;

    @Setup
    public void populate() {
        sim = Simulation.builder(CampRegistry.get()).build();
        marcher =
                sim.edit().spawnMany(MARCHING, new Distance(0), new Marching()).get(0);
        shielded = sim.edit().spawnMany(SHIELDS, new Distance(0), new Shield(1));
        for (Entity entity : shielded) {
            if (timers == Timers.WAITING) {
                sim.edit().setFor(entity, new Shield(1), Integer.MAX_VALUE - entity.index());
            } else if (timers != Timers.NONE) {
                sim.edit().set(entity, new Blessed(timers == Timers.RENEWED ? 60 : 1));
            }
        }
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkTheTimers() {
        long ticks = sim.tickNumber();
        check(sim.entities().get(marcher, Distance.class).steps() == ticks, "the march");
        for (Entity entity : shielded) {
            long left = switch (timers) {
                case NONE, EXPIRING -> 0;
                case WAITING -> Integer.MAX_VALUE - entity.index() - ticks;
                case RENEWED -> 59;
            };
            check(sim.entities().has(entity, Shield.class), "a shield");
            check(sim.entities().ticksLeft(entity, Shield.class) == left, "a timer");
        }
        sim.close();
    }
}
