package dev.mecs.sample.bench.move;

import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick in which every entity moves, on one thread. */
@State(Scope.Thread)
public class MoveBenchmark extends Measured {
    static final float SECONDS = 1f / 60;

    /** An engine that holds the moving entities. */
    interface Engine {
        void add(float velocityX, float velocityY);

        void tick();

        /** The sum of both coordinates of the entity that was added at this place. */
        float travelled(int entity);
    }

    @Param({"mecs", "arrays", "artemis", "dominion"})
    public String engine;

    @Param("102400")
    public int entities;

    private Engine running;
    private int ticks;

    @Setup
    public void populate() {
        running = switch (engine) {
            case "mecs" -> new MecsEngine();
            case "arrays" -> new ArraysEngine(entities);
            case "artemis" -> new ArtemisEngine();
            case "dominion" -> new DominionEngine();
            default -> throw new IllegalArgumentException("No engine " + engine);
        };
        for (int entity = 0; entity < entities; entity++) {
            running.add(velocityX(entity), velocityY(entity));
        }
    }

    @Benchmark
    public void tick() {
        running.tick();
        ticks++;
    }

    @TearDown
    public void checkPositions() {
        for (int entity = 0; entity < entities; entity += 997) {
            float x = 0;
            float y = 0;
            for (int tick = 0; tick < ticks; tick++) {
                x += velocityX(entity) * SECONDS;
                y += velocityY(entity) * SECONDS;
            }
            check(running.travelled(entity) == x + y, "the position of entity " + entity);
        }
    }

    private static float velocityX(int entity) {
        return 1f + entity % 7;
    }

    private static float velocityY(int entity) {
        return 2f + entity % 5;
    }
}
