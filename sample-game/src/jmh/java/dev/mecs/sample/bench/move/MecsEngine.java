package dev.mecs.sample.bench.move;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;

/** MECS, with its default options. */
final class MecsEngine implements MoveBenchmark.Engine {
    private final Simulation sim = Simulation.builder(MoveRegistry.get()).build();
    private final List<Entity> added = new ArrayList<>();

    @Override
    public void add(float velocityX, float velocityY) {
        added.add(sim.edit().spawn(new Move.Position(0, 0), new Move.Velocity(velocityX, velocityY)));
    }

    @Override
    public void tick() {
        sim.tick();
    }

    @Override
    public float travelled(int entity) {
        Move.Position position = sim.entities().get(added.get(entity), Move.Position.class);
        return position.x() + position.y();
    }
}
