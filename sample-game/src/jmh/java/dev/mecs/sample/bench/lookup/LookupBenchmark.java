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

/** The time of one lookup, with both fields read. Every way gets the same picks, and MECS's include the tick. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LookupBenchmark.LOOKUPS)
public class LookupBenchmark extends Measured {
    static final int LOOKUPS = 10_000;

    /**
     * Where the lookups are made: in a per-entity system, all in one call of a once-per-tick system, by the host
     * between ticks, or in Dominion, from an array of its handles.
     */
    @Param({"perEntity", "oneCall", "host", "dominion"})
    public String way;

    @Param({"10240", "102400"})
    public int entities;

    private final Lookup.Picks picks = new Lookup.Picks(LOOKUPS);
    private final dev.dominion.ecs.api.Entity[] dominionPicks = new dev.dominion.ecs.api.Entity[LOOKUPS];
    private Simulation sim;
    private double expected;
    private double sum;

    @Setup
    public void populate() {
        // Skipping is off, since nothing changes and a system would otherwise run only once.
        sim = Simulation.builder(LookupRegistry.get())
                .resource(Lookup.Picks.class, picks)
                .only(way.equals("perEntity") ? "Lookup.see" : "Lookup.sum")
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
            sim.edit().spawn(new Lookup.Target(handles[pick]), new Lookup.Seen(0));
            expected += pick + 1;
        }
    }

    @Benchmark
    public void lookUp() {
        switch (way) {
            case "host" -> sum = sumAsHost();
            case "dominion" -> sum = sumInDominion();
            default -> sim.tick();
        }
    }

    private double sumAsHost() {
        Entities all = sim.entities();
        double total = 0;
        for (Entity entity : picks.entities) {
            Lookup.Position position = all.get(entity, Lookup.Position.class);
            total += position.x() + position.y();
        }
        return total;
    }

    private double sumInDominion() {
        double total = 0;
        for (dev.dominion.ecs.api.Entity entity : dominionPicks) {
            Lookup.Position position = entity.get(Lookup.Position.class);
            total += position.x() + position.y();
        }
        return total;
    }

    @TearDown
    public void checkSum() {
        // Each way leaves its result in one of these three places, and zero in the others.
        double total = sum + sim.entities().singleton(Lookup.Total.class).sum();
        for (Entity seeker : sim.entities().with(Lookup.Seen.class)) {
            total += sim.entities().get(seeker, Lookup.Seen.class).sum();
        }
        check(total == expected, "the sum of the positions");
        sim.close();
    }
}
