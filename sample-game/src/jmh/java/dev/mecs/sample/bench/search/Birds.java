package dev.mecs.sample.bench.search;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.search.Flock.Crowding;
import dev.mecs.sample.bench.search.Flock.Position;
import dev.mecs.sample.bench.search.Flock.Velocity;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The birds of a {@link Flock} as plain arrays, from which every variant of a benchmark starts. */
final class Birds {
    static final int COUNT = 10_000;

    /** No bird comes this close to the edge of its world. */
    private static final float MARGIN = 100;

    private static final int CLUMPS = 40;

    final float worldSize;
    final float[] xs = new float[COUNT];
    final float[] ys = new float[COUNT];
    private final float[] speedXs = new float[COUNT];
    private final float[] speedYs = new float[COUNT];
    private long tick;

    /** A bird has about 10 neighbours if they are spread evenly, and about 25 in clumps. */
    Birds(boolean inClumps) {
        float width = inClumps ? 2000 : 560;
        worldSize = width + 2 * MARGIN;
        Random random = new Random(1);
        double[] centres = random.doubles(2 * CLUMPS, 0, width).toArray();
        for (int i = 0; i < COUNT; i++) {
            int clump = random.nextInt(CLUMPS);
            xs[i] = MARGIN + (inClumps ? near(centres[2 * clump], random) : width * random.nextFloat());
            ys[i] = MARGIN + (inClumps ? near(centres[2 * clump + 1], random) : width * random.nextFloat());
            speedXs[i] = (random.nextFloat() - 0.5f) / 2;
            speedYs[i] = (random.nextFloat() - 0.5f) / 2;
        }
    }

    private static float near(double centre, Random random) {
        return (float) (centre + 15 * Math.max(-4, Math.min(4, random.nextGaussian())));
    }

    /** A simulation of these birds, in which one more method than {@code fly} runs. */
    Simulation simulate(String method) {
        Simulation sim = Simulation.builder(FlockRegistry.get())
                .only("Flock.fly", method)
                .build();
        for (int i = 0; i < COUNT; i++) {
            sim.edit().spawn(new Position(xs[i], ys[i]), new Velocity(speedXs[i], speedYs[i]), new Crowding(0, 0, 0));
        }
        return sim;
    }

    void fly() {
        float direction = Flock.direction(++tick);
        for (int i = 0; i < COUNT; i++) {
            xs[i] += speedXs[i] * direction;
            ys[i] += speedYs[i] * direction;
        }
    }

    /** Takes the positions of a simulation, and gives its entities in the same order. */
    List<Entity> readFrom(Simulation sim) {
        List<Entity> entities = sim.entities().with(Position.class);
        for (int i = 0; i < COUNT; i++) {
            Position position = sim.entities().get(entities.get(i), Position.class);
            xs[i] = position.x();
            ys[i] = position.y();
        }
        return entities;
    }

    double distance(int one, int other) {
        return Math.hypot((double) xs[one] - xs[other], (double) ys[one] - ys[other]);
    }

    /** Whether a bird has that many neighbours, give or take those that rounding puts on either side of the radius. */
    boolean hasNeighbours(int bird, int count) {
        return countWithin(bird, Flock.RADIUS - 1e-3) <= count && count <= countWithin(bird, Flock.RADIUS + 1e-3);
    }

    private long countWithin(int bird, double radius) {
        return IntStream.range(0, COUNT)
                .filter(other -> distance(bird, other) <= radius)
                .count();
    }
}
