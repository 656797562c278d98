package dev.mecs.sample.bench.suite.peers;

import com.artemis.PooledComponent;
import com.github.quillraven.fleks.Component;

/**
 * A mutable component that all three peers accept, so that they and the model run the very same arithmetic. Neither
 * supertype adds a field. Artemis-odb pools it, which is faster there than making one by reflection.
 */
public abstract class Part<T> extends PooledComponent implements Component<T> {
    /** The workloads set every field of a component that they add. */
    @Override
    protected final void reset() {}
}
