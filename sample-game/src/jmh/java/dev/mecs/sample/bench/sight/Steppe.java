package dev.mecs.sample.bench.sight;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.SightRadius;

/** A game with rounded positions and sight, in which entities cross a square that wraps around. */
@EcsGame
final class Steppe {
    @Component
    @Coordinates
    record Position(
            @Precision(1 / 64f) float x, @Precision(1 / 64f) float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Eyes(@SightRadius float radius) {}

    @Component(singleton = true)
    record Bounds(float side) {}

    @EcsView(game = Steppe.class)
    static final class SteppeCopy {
        private SteppeCopy() {}
    }

    private Steppe() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, BoundsReader bounds) {
        position.x(wrap(position.x() + velocity.x(), bounds.side()));
        position.y(wrap(position.y() + velocity.y(), bounds.side()));
    }

    private static float wrap(float value, float side) {
        return value < 0 ? value + side : value > side ? value - side : value;
    }
}
