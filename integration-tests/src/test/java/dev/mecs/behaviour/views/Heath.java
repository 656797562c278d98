package dev.mecs.behaviour.views;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.SightRadius;
import dev.mecs.annotations.Startup;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.RemovalCause;

/** A game with sight in three dimensions, whose view logs what it loses and hears. */
@EcsGame
final class Heath {
    @Component
    @Coordinates(dimensions = 3)
    record Point(@Precision(0.25f) float x, float y, float z) {}

    @Component
    record Gaze(@SightRadius float radius) {}

    @Component
    record Mine() {}

    @Message
    record Trip(Entity mine) {}

    @Message
    record Blast(int number) {}

    @Startup
    static void begin(EntityLibrary library, Commands commands) {
        commands.sendAbout(library.spawn(new Point(0, 0, 0), new Gaze(10), new Owner(1)), new Blast(0));
    }

    @Interpreter
    static void trip(Trip trip, EntityLibrary library, Commands commands) {
        commands.sendAbout(trip.mine(), new Blast(1));
        library.destroy(trip.mine());
    }

    @OnRemoved(Mine.class)
    static void smoke(Entity mine, Commands commands) {
        commands.sendAbout(mine, new Blast(2));
    }

    @EcsView(game = Heath.class)
    static final class Scout {
        @OnRemoved(Point.class)
        static void lost(RemovalCause cause, @Resource Log log) {
            log.add(cause);
        }

        @Interpreter
        static void hear(Blast blast, @Resource Log log) {
            log.add(blast);
        }
    }
}
