package dev.mecs.sample.bench.suite.move;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Tick;

/** The loop that every ECS is measured on. */
@EcsGame
final class Move {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Red() {}

    @Component
    record Green() {}

    @Component
    record Blue() {}

    @Component
    record Black() {}

    @Component
    record White() {}

    private Move() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }
}
