package dev.mecs.sample.bench.threads;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Previous;
import dev.mecs.runtime.Tick;

/** A game with one compute-heavy system, and three light ones in two independent branches. */
@EcsGame
final class Swarm {
    @Component
    record Orbit(double x, double y) {}

    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Age(int ticks) {}

    private Swarm() {}

    /** Iterates the Henon map, which never settles and so is never skipped. */
    @EcsSystem
    static void orbit(OrbitWriter orbit) {
        double x = orbit.x();
        double y = orbit.y();
        for (int step = 0; step < 50; step++) {
            double nextX = 1 - 1.4 * x * x + y;
            y = 0.3 * x;
            x = nextX;
        }
        orbit.x(x);
        orbit.y(y);
    }

    @EcsSystem
    static void steer(VelocityWriter velocity, @Previous PositionReader position, Tick tick) {
        velocity.x(velocity.x() - position.x() * tick.seconds());
        velocity.y(velocity.y() - position.y() * tick.seconds());
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }

    @EcsSystem
    static void age(AgeWriter age) {
        age.ticks(age.ticks() + 1);
    }
}
