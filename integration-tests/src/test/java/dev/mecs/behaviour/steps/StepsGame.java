package dev.mecs.behaviour.steps;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;

@EcsGame(modules = {Later.class, StepsGame.Last.class})
final class StepsGame {
    @Component
    record Velocity(int x) {}

    @Component
    record Position(int x) {}

    @Component
    record Flying() {}

    @EcsSystem
    static final class Forces {
        @Step(1)
        @Without(Flying.class)
        static void gravity(VelocityWriter velocity, @Resource Log log) {
            log.add("gravity");
            velocity.x(velocity.x() + 3);
        }

        @Step(2)
        static void boost(VelocityWriter velocity, @Resource Log log) {
            log.add("boost");
            velocity.x(velocity.x() * 2);
        }

        @Step(10)
        static void clamp(VelocityWriter velocity) {
            velocity.x(Math.min(velocity.x(), 20));
        }
    }

    @EcsSystem
    static void advance(PositionWriter position, VelocityReader velocity) {
        position.x(position.x() + velocity.x());
    }

    static final class Last {
        @EcsSystem
        static void beta(@Resource Log log) {
            log.add("beta");
        }

        @EcsSystem
        static void alpha(@Resource Log log) {
            log.add("alpha");
        }
    }
}
