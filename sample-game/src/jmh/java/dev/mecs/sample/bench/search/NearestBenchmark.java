package dev.mecs.sample.bench.search;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bench.search.Flock.Hunter;
import dev.mecs.sample.bench.search.Flock.Prey;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick in which 10,000 entities move, and the hunters among them each find the nearest other, with no radius. */
@State(Scope.Thread)
public class NearestBenchmark extends Measured {
    /** With 9,992 the quarry is a rare kind. */
    @Param({"8", "5000", "9992"})
    public int hunters;

    private Birds birds;
    private Simulation sim;

    @Setup
    public void spawn() {
        birds = new Birds(/* inClumps= */ true);
        sim = birds.simulate("Flock.hunt");
        for (Entity bird : birds.readFrom(sim).subList(0, hunters)) {
            sim.edit().set(bird, new Hunter());
            sim.edit().set(bird, new Prey(Entity.NONE));
        }
    }

    @Benchmark
    public void nearestOrNull() {
        sim.tick();
    }

    @TearDown
    public void checkPrey() {
        List<Entity> entities = birds.readFrom(sim);
        for (int hunter = 0; hunter < hunters; hunter += 97) {
            int prey = entities.indexOf(
                    sim.entities().get(entities.get(hunter), Prey.class).entity());
            check(prey >= hunters, "the kind of the prey");
            for (int other = hunters; other < Birds.COUNT; other++) {
                check(birds.distance(hunter, prey) <= birds.distance(hunter, other), "the nearest prey");
            }
        }
        sim.close();
    }
}
