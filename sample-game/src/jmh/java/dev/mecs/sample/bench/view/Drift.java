package dev.mecs.sample.bench.view;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;

/** A game in which entities with a velocity move. */
@EcsGame
final class Drift {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    /** A view with no systems, so that a frame only applies deltas. */
    @EcsView(game = Drift.class)
    static final class Copy {
        private Copy() {}
    }

    private Drift() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity) {
        position.x(position.x() + velocity.x());
        position.y(position.y() + velocity.y());
    }
}
