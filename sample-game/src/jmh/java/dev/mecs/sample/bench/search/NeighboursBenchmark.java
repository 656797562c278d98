package dev.mecs.sample.bench.search;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bench.search.Flock.Crowding;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick in which 10,000 entities move, and each sums its offsets from its neighbours. */
public class NeighboursBenchmark extends Measured {
    /** The {@link Flock} in MECS. */
    @State(Scope.Thread)
    public static class InMecs {
        @Param({"even", "clumps"})
        public String spread;

        private Birds birds;
        private Simulation sim;

        @Setup
        public void spawn() {
            birds = new Birds(spread.equals("clumps"));
            sim = birds.simulate("Flock.separate");
        }

        @TearDown
        public void checkNeighbours() {
            List<Entity> entities = birds.readFrom(sim);
            for (int bird = 0; bird < Birds.COUNT; bird += 97) {
                check(
                        birds.hasNeighbours(
                                bird,
                                sim.entities()
                                        .get(entities.get(bird), Crowding.class)
                                        .neighbours()),
                        "a count of neighbours");
            }
            sim.close();
        }
    }

    /** The same in plain arrays, with a {@link HandGrid}. */
    @State(Scope.Thread)
    public static class ByHand {
        @Param({"even", "clumps"})
        public String spread;

        @Param({"5", "7", "10", "14", "20"})
        public float cellSize;

        private Birds birds;
        private HandGrid grid;

        @Setup
        public void spawn() {
            birds = new Birds(spread.equals("clumps"));
            grid = new HandGrid(birds, cellSize);
        }

        @TearDown
        public void checkNeighbours() {
            for (int bird = 0; bird < Birds.COUNT; bird += 97) {
                check(birds.hasNeighbours(bird, grid.neighbours[bird]), "a count of neighbours");
            }
        }
    }

    @Benchmark
    public void within(InMecs state) {
        state.sim.tick();
    }

    @Benchmark
    public void handGrid(ByHand state) {
        state.grid.tick();
    }
}
