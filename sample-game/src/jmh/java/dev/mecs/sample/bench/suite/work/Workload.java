package dev.mecs.sample.bench.suite.work;

import java.util.Random;
import java.util.stream.IntStream;

/** Work that every engine can do, and a plain model of its result. */
public abstract class Workload {
    /** The time step, which is MECS's default. */
    public static final float SECONDS = 1f / 60;

    private static final int SAMPLES = 32;

    protected final int entities;

    protected Workload(int entities) {
        this.entities = entities;
    }

    public abstract Running start(Engine engine);

    /** What {@link Running#value} must be after so many ticks. */
    protected abstract double expected(int entity, long ticks);

    /** The entities that are compared with the model, which would take too long for all. */
    protected IntStream samples() {
        return new Random(1).ints(SAMPLES, 0, entities);
    }

    /** Throws unless the engine has the model's result, to the last bit. */
    public void check(Running running, long ticks) {
        samples().forEach(entity -> require(running.value(entity), expected(entity, ticks), "entity " + entity));
    }

    protected static void require(double actual, double expected, String what) {
        if (actual != expected || !Double.isFinite(actual)) {
            throw new IllegalStateException("Wrong result: " + what + " has " + actual + ", not " + expected);
        }
    }
}
