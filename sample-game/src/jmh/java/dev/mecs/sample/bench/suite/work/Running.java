package dev.mecs.sample.bench.suite.work;

import java.util.function.IntToDoubleFunction;

/** One engine's world, filled for a workload. */
public interface Running extends AutoCloseable {
    void tick();

    /** A number that depends on all that the ticks have done to the entity made at this place. */
    double value(int entity);

    @Override
    default void close() {}

    static Running of(Runnable tick, IntToDoubleFunction value) {
        return new Running() {
            @Override
            public void tick() {
                tick.run();
            }

            @Override
            public double value(int entity) {
                return value.applyAsDouble(entity);
            }
        };
    }
}
