package dev.mecs.sample.bench.suite.spawn;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;

/** Each tick destroys every entity, spawns as many, and moves those once. */
@EcsGame
final class Spawn {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component(singleton = true)
    record Brood(int size) {}

    private Spawn() {}

    @EcsSystem
    @With(Position.class)
    static void expire(Entity entity, Commands commands) {
        commands.destroy(entity);
    }

    @EcsSystem
    static void hatch(Brood brood, Tick tick, Commands commands) {
        long round = tick.number();
        for (int i = 0; i < brood.size(); i++) {
            commands.spawn(new Position(i, round), new Velocity(1, 2));
        }
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }
}
