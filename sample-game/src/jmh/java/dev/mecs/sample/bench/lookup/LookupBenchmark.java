package dev.mecs.sample.bench.lookup;

import dev.dominion.ecs.api.Dominion;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The time of one lookup, with both fields read. Every engine gets the same picks, as an array of its own handles. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LookupBenchmark.LOOKUPS)
public class LookupBenchmark extends Measured {
    static final int LOOKUPS = 10_000;

    @Param({"10240", "102400"})
    public int entities;

    private final Lookup.Picks picks = new Lookup.Picks(LOOKUPS);
    private final dev.dominion.ecs.api.Entity[] dominionPicks = new dev.dominion.ecs.api.Entity[LOOKUPS];
    private Simulation sim;
    private double expected;
    private double sum;

    @Setup
    public void populate() {
        // Skipping is off, since nothing changes and the system would otherwise run only once.
        sim = Simulation.builder(LookupRegistry.get())
                .resource(Lookup.Picks.class, picks)
                .executeAllSystems(true)
                .build();
        Dominion dominion = Dominion.create();
        Entity[] handles = new Entity[entities];
        dev.dominion.ecs.api.Entity[] dominionHandles = new dev.dominion.ecs.api.Entity[entities];
        for (int i = 0; i < entities; i++) {
            handles[i] = sim.edit().spawn(new Lookup.Position(i, 1), new Owner(1));
        }
        for (int i = 0; i < entities; i++) {
            dominionHandles[i] = dominion.createEntity(new Lookup.Position(i, 1), new Owner(1));
        }
        Random random = new Random(1);
        for (int i = 0; i < LOOKUPS; i++) {
            int pick = random.nextInt(entities);
            picks.entities[i] = handles[pick];
            dominionPicks[i] = dominionHandles[pick];
            expected += pick + 1;
        }
    }

    /** From a system, through a query. The time includes the tick around it. */
    @Benchmark
    public void mecs() {
        sim.tick();
        sum = sim.entities().singleton(Lookup.Total.class).sum();
    }

    /** From outside a tick, where each call takes the simulation's guard and gives a copy. */
    @Benchmark
    public void mecsHost() {
        Entities all = sim.entities();
        double total = 0;
        for (Entity entity : picks.entities) {
            Lookup.Position position = all.get(entity, Lookup.Position.class);
            total += position.x() + position.y();
        }
        sum = total;
    }

    @Benchmark
    public void dominion() {
        double total = 0;
        for (dev.dominion.ecs.api.Entity entity : dominionPicks) {
            Lookup.Position position = entity.get(Lookup.Position.class);
            total += position.x() + position.y();
        }
        sum = total;
    }

    @TearDown
    public void checkSum() {
        check(sum == expected, "the sum of the positions");
        sim.close();
    }
}
