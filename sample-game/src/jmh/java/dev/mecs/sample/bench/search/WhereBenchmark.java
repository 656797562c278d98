package dev.mecs.sample.bench.search;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bench.search.Army.Health;
import dev.mecs.sample.bench.search.Army.Muster;
import dev.mecs.sample.bench.search.Army.Squad;
import dev.mecs.sample.bench.search.Army.Swap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A tick with 100 calls of {@code where} that each have 10 matches, scattered over the rows, and two changes of key.
 */
@State(Scope.Thread)
public class WhereBenchmark extends Measured {
    @Param({"10000", "1000000"})
    public int entities;

    /** How many different keys are asked for in turn. All of a million entities' do not fit the cache. */
    @Param({"100", "all"})
    public String keys;

    private final Random random = new Random(1);
    private Simulation sim;
    private List<Entity> soldiers;

    @Setup
    public void spawn() {
        sim = Simulation.builder(ArmyRegistry.get()).build();
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, entities).boxed().toList());
        Collections.shuffle(places, random);
        for (int place : places) {
            sim.edit().spawn(new Squad(place / Army.SQUAD_SIZE), new Health(3));
        }
        soldiers = sim.entities().with(Squad.class);
        sim.edit()
                .setSingleton(new Muster(keys.equals("all") ? entities / Army.SQUAD_SIZE : Integer.parseInt(keys), 0));
    }

    @Benchmark
    public void where() {
        sim.submit(new Swap(soldiers.get(random.nextInt(entities)), soldiers.get(random.nextInt(entities))));
        sim.tick();
    }

    @TearDown
    public void checkMuster() {
        check(sim.entities().singleton(Muster.class).health() == 3 * Army.SQUAD_SIZE * Army.SEARCHES, "the muster");
        sim.close();
    }
}
