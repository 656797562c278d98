package dev.mecs.sample.bench.suite.small;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;

/** Balls that bounce, wear out and can be pushed. */
@EcsGame
final class Small {
    /** The bytes of one entity's components. */
    static final int DATA = 20;

    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Wear(int ticks) {}

    @Message
    record Push(@Recipient Entity entity, float x) {}

    private Small() {}

    /** A simulation after its first tick. */
    static Simulation start(int entities) {
        Simulation sim = Simulation.builder(SmallRegistry.get()).build();
        for (int i = 0; i < entities; i++) {
            sim.edit().spawn(new Position(i % 200, 0), new Velocity(30, 0), new Wear(0));
        }
        sim.tick();
        if (sim.report().visited("Small.move") != entities) {
            throw new IllegalStateException("Wrong result: not every ball moved");
        }
        return sim;
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }

    @EcsSystem
    static void bounce(VelocityWriter velocity, @Previous PositionReader position) {
        if (position.x() < 0) velocity.x(Math.abs(velocity.x()));
        if (position.x() > 100) velocity.x(-Math.abs(velocity.x()));
    }

    @EcsSystem
    static void age(WearWriter wear, Entity entity, Commands commands) {
        wear.ticks(wear.ticks() + 1);
        if (wear.ticks() == 600) commands.destroy(entity);
    }

    @Interpreter
    static void push(Push push, VelocityWriter velocity) {
        velocity.x(velocity.x() + push.x());
    }
}
