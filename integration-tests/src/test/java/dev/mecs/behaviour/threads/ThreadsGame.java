package dev.mecs.behaviour.threads;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scratch;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.With;
import dev.mecs.behaviour.Gate;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Rng;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;

@SuppressWarnings("MECS008") // Its tests reach into it.
@EcsGame
final class ThreadsGame {
    @Component
    record Position(int x) {}

    @Component
    record Velocity(int x) {}

    @Component
    record Age(int ticks) {}

    @Component
    record Waiter() {}

    @Message
    record Spark(Entity from, int kind) {}

    @Component
    record Doomed() {}

    static final class Buffer {}

    /** Throws a checked exception without declaring it, as a Kotlin constructor may. */
    static final class Unmakeable {
        Unmakeable() {
            Unmakeable.<RuntimeException>raise(new IOException("no buffer"));
        }

        @SuppressWarnings("unchecked")
        private static <T extends Throwable> void raise(Throwable failure) throws T {
            throw (T) failure;
        }
    }

    @EcsSystem
    @With(Doomed.class)
    static void starve(@Scratch Unmakeable buffer) {}

    @Startup
    static void populate(EntityLibrary library) {
        library.spawnMany(3_000, new Position(0), new Velocity(0), new Age(0));
    }

    @EcsSystem
    static void jitter(
            Entity entity, VelocityWriter velocity, @Previous Position position, Rng rng, Commands commands) {
        velocity.x(rng.nextInt(9) - position.x() / 8);
        if (rng.nextInt(100) == 0) {
            commands.send(new Spark(entity, 0));
            commands.spawn(new Position(velocity.x()), new Velocity(0));
        }
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity) {
        position.x(position.x() + velocity.x());
    }

    @EcsSystem
    static void age(Entity entity, AgeWriter age, Rng rng, Commands commands) {
        age.ticks(age.ticks() + 1);
        if (rng.nextInt(100) == 0) {
            commands.send(new Spark(entity, 1));
            commands.destroy(entity);
        }
    }

    /** Returns only once as many threads as the latch counts are inside it. */
    @EcsSystem
    @With(Waiter.class)
    static void meet(@Scratch Buffer buffer, @Resource CountDownLatch meeting, @Resource Log log) {
        meeting.countDown();
        Gate.await(meeting);
        log.add(List.of(Thread.currentThread(), buffer));
    }
}
