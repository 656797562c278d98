package dev.mecs.sample.bench.suite.work;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import java.util.Arrays;
import java.util.function.IntFunction;

/** A simulation with the default options, and the handles of its first entities. */
public abstract class MecsRunning implements Running {
    protected final Simulation sim;
    protected final Entity[] handles;

    protected MecsRunning(GameRegistry game) {
        this(game, 0, entity -> new Object[0]);
    }

    protected MecsRunning(GameRegistry game, int entities, IntFunction<Object[]> components) {
        sim = Simulation.builder(game).build();
        handles = new Entity[entities];
        Arrays.setAll(handles, entity -> sim.edit().spawn(components.apply(entity)));
    }

    public final Simulation simulation() {
        return sim;
    }

    protected final <C> C get(int entity, Class<C> type) {
        return sim.entities().get(handles[entity], type);
    }

    @Override
    public void tick() {
        sim.tick();
    }

    @Override
    public void close() {
        sim.close();
    }
}
