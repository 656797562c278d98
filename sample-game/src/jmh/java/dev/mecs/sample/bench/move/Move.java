package dev.mecs.sample.bench.move;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Tick;

/** The game that MECS runs. It is ordinary game code, and its time includes finding what changed. */
@EcsGame
final class Move {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    private Move() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }
}
