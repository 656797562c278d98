package dev.mecs.sample.bench.search;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bench.search.Flock.Picture;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick in which 10,000 entities move a little, and one system visits them from top to bottom. */
@State(Scope.Thread)
public class OrderBenchmark extends Measured {
    /** With {@code @OrderBy}, or sorted afresh. */
    @Param({"ordered", "sorted"})
    public String visit;

    private Birds birds;
    private Simulation sim;

    @Setup
    public void spawn() {
        birds = new Birds(/* inClumps= */ false);
        sim = birds.simulate("Draw." + visit);
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void checkOrder() {
        List<Entity> entities = birds.readFrom(sim);
        long digest = IntStream.range(0, Birds.COUNT)
                .boxed()
                .sorted(Comparator.comparingDouble(bird -> birds.ys[bird]))
                .mapToLong(bird -> entities.get(bird).index())
                .reduce(0, (sum, index) -> 31 * sum + index);
        check(sim.entities().singleton(Picture.class).digest() == digest, "the order of the visit");
        sim.close();
    }
}
