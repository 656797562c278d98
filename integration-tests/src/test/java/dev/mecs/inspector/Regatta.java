package dev.mecs.inspector;

import dev.mecs.annotations.Angle;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.EntityLibrary;

/** A game whose boats change one field in every tick, and whose committee sends a message as often. */
@EcsGame(ticksPerSecond = 30)
public final class Regatta {
    public static final int BOATS = 100;

    @Component
    record Boat(
            @Precision(0.25f) float x, float lane, @Angle float heading) {}

    @Component(singleton = true)
    record Course(int laps) {}

    @Message
    record Horn(int laps) {}

    @Message
    record Capsize() {}

    @Startup
    static void launch(EntityLibrary library) {
        for (int i = 0; i < BOATS; i++) library.spawn(new Boat(0, i, 0));
    }

    @EcsSystem
    static void sail(BoatWriter boat) {
        boat.x(boat.x() + 1 + boat.lane() / 7);
    }

    @EcsSystem
    static void sound(CourseReader course, Commands commands) {
        commands.send(new Horn(course.laps()));
    }

    @Interpreter
    static void capsize(Capsize capsize) {
        throw new IllegalStateException("all hands lost");
    }

    @EcsView(game = Regatta.class)
    static final class Shore {
        @Interpreter
        static void hear(Horn horn) {}
    }
}
