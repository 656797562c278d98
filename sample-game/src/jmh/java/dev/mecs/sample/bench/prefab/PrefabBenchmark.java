package dev.mecs.sample.bench.prefab;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick that spawns 10,240 goblins and destroys as many. */
@State(Scope.Thread)
public class PrefabBenchmark extends Measured {
    private static final int NESTS = 10_240;

    /** The system of {@link Hatchery} that spawns. */
    @Param({"records", "prefab", "recordsWithChildren", "prefabWithChildren"})
    public String spawn;

    private Simulation sim;

    @Setup
    public void start() {
        sim = Simulation.builder(HatcheryRegistry.get())
                .only("Hatchery." + spawn, "Hatchery.hatch", "Hatchery.die")
                .build();
        sim.edit().spawnMany(NESTS, new Hatchery.Nest(3));
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkGoblins() {
        Entities entities = sim.entities();
        List<Entity> goblins = entities.with(Hatchery.Enemy.class);
        int children = spawn.endsWith("WithChildren") ? 2 : 0;
        check(goblins.size() == NESTS && entities.size() == NESTS * (2 + children), "the number of entities");
        for (Entity goblin : goblins) {
            check(
                    entities.get(goblin, Hatchery.Position.class).equals(new Hatchery.Position(3, 0))
                            && entities.get(goblin, Hatchery.Health.class).max() == 5
                            && entities.children(goblin).size() == children,
                    "a goblin");
        }
        sim.close();
    }
}
