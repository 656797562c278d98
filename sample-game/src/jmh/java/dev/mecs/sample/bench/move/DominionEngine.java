package dev.mecs.sample.bench.move;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import java.util.ArrayList;
import java.util.List;

/** Dominion, through its fastest query: the one that gives components without their entity. */
final class DominionEngine implements MoveBenchmark.Engine {
    static final class Position {
        float x;
        float y;
    }

    record Velocity(float x, float y) {}

    private final Dominion dominion = Dominion.create();
    private final List<Position> added = new ArrayList<>();

    @Override
    public void add(float velocityX, float velocityY) {
        Position position = new Position();
        dominion.createEntity(position, new Velocity(velocityX, velocityY));
        added.add(position);
    }

    @Override
    public void tick() {
        for (Results.With2<Position, Velocity> result : dominion.findCompositionsWith(Position.class, Velocity.class)) {
            Position position = result.comp1();
            position.x += result.comp2().x() * MoveBenchmark.SECONDS;
            position.y += result.comp2().y() * MoveBenchmark.SECONDS;
        }
    }

    @Override
    public float travelled(int entity) {
        return added.get(entity).x + added.get(entity).y;
    }
}
