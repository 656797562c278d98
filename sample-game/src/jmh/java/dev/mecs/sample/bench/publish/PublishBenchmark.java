package dev.mecs.sample.bench.publish;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.bench.Measured;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Publishing 2,000 moving entities to 8 views, in a game with no annotations for the network. It uses only what release
 * 0.1.0 has, so that it can be run there too.
 */
@State(Scope.Thread)
public class PublishBenchmark extends Measured {
    private static final int ENTITIES = 2000;
    private static final int PLAYERS = 8;

    /** Whether the rows are out of the order of their indices, as they are once many entities have come and gone. */
    @Param({"false", "true"})
    public boolean scattered;

    private final List<View> views = new ArrayList<>();
    private Simulation sim;

    @Setup
    public void populate() {
        sim = Simulation.builder(WanderRegistry.get()).build();
        Random random = new Random(1);
        List<Entity> earlier =
                new ArrayList<>(sim.edit().spawnMany(scattered ? ENTITIES : 0, new Wander.Position(0, 0)));
        Collections.shuffle(earlier, random);
        earlier.forEach(sim.edit()::destroy);
        for (int i = 0; i < ENTITIES; i++) {
            double heading = random.nextDouble(2 * Math.PI);
            sim.edit()
                    .spawn(
                            new Wander.Position(random.nextFloat(Wander.SIDE), random.nextFloat(Wander.SIDE)),
                            new Wander.Velocity((float) Math.cos(heading) / 6, (float) Math.sin(heading) / 6));
        }
        for (int player = 1; player <= PLAYERS; player++) {
            views.add(View.builder(WanderCopyRegistry.get()).join(sim));
        }
    }

    @Setup(Level.Invocation)
    public void frames() {
        for (View view : views) view.update(0);
    }

    /** What the simulation's thread pays: a tick and its eight deltas. The views take them outside the measurement. */
    @Benchmark
    public void tick() {
        sim.tick();
    }

    @Benchmark
    public void tickAndFrames() {
        sim.tick();
        frames();
    }

    @TearDown
    public void checkCopies() {
        frames();
        for (View view : views) {
            for (Entity entity : sim.entities().with()) {
                Wander.Position position = sim.entities().get(entity, Wander.Position.class);
                check(view.entities().get(entity, Wander.Position.class).equals(position), "the position of " + entity);
            }
            view.close();
        }
        sim.close();
    }
}
