package dev.mecs.sample.bench.sight;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.bench.Measured;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick and its deltas for 8 views, each of which sees a part of an evenly filled world. */
@State(Scope.Thread)
public class SightBenchmark extends Measured {
    private static final int PLAYERS = 8;
    private static final double AREA_PER_ENTITY = 20;

    @Param({"2000", "20000"})
    public int moving;

    /** These stand outside the square. */
    @Param({"0", "200000"})
    public int resting;

    /**
     * About how many entities are within each player's radius. With 0 there are no views, which times the tick alone.
     */
    @Param({"0", "50", "200"})
    public int inSight;

    private final List<View> views = new ArrayList<>();
    private Simulation sim;

    @Setup
    public void populate() {
        sim = Simulation.builder(SteppeRegistry.get()).build();
        Random random = new Random(1);
        float side = (float) Math.sqrt(moving * AREA_PER_ENTITY);
        float radius = (float) Math.sqrt(inSight * AREA_PER_ENTITY / Math.PI);
        sim.edit().setSingleton(new Steppe.Bounds(side));
        for (int i = 0; i < moving; i++) {
            double heading = random.nextDouble(2 * Math.PI);
            sim.edit()
                    .spawn(
                            new Steppe.Position(random.nextFloat(side), random.nextFloat(side)),
                            new Steppe.Velocity((float) Math.cos(heading) / 6, (float) Math.sin(heading) / 6));
        }
        for (int i = 0; i < resting; i++) {
            sim.edit().spawn(new Steppe.Position(-100 - random.nextFloat(2000), random.nextFloat(2000)));
        }
        for (int player = 1; inSight > 0 && player <= PLAYERS; player++) {
            Steppe.Position place = new Steppe.Position(
                    random.nextFloat(radius, side - radius), random.nextFloat(radius, side - radius));
            sim.edit().spawn(place, new Owner(player), new Steppe.Eyes(radius));
            views.add(View.builder(SteppeCopyRegistry.get()).join(sim, player));
        }
    }

    @Setup(Level.Invocation)
    public void frames() {
        for (View view : views) view.update(0);
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkCopies() {
        frames();
        for (View view : views) {
            List<Entity> seen = view.entities().with(Steppe.Position.class);
            check(seen.size() > inSight / 2 && seen.size() < inSight * 2, seen.size() + " entities in sight");
            for (Entity entity : seen) {
                float error = view.entities().get(entity, Steppe.Position.class).x()
                        - sim.entities().get(entity, Steppe.Position.class).x();
                check(Math.abs(error) <= 1 / 128f, "the position of " + entity);
            }
            view.close();
        }
        sim.close();
    }
}
