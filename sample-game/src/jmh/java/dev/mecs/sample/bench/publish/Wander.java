package dev.mecs.sample.bench.publish;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;

/** A game in which entities cross a square that wraps around. */
@EcsGame
final class Wander {
    static final float SIDE = 200;

    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @EcsView(game = Wander.class)
    static final class WanderCopy {
        private WanderCopy() {}
    }

    private Wander() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity) {
        position.x(wrap(position.x() + velocity.x()));
        position.y(wrap(position.y() + velocity.y()));
    }

    private static float wrap(float value) {
        return value < 0 ? value + SIDE : value > SIDE ? value - SIDE : value;
    }
}
