package dev.mecs.inspector;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;

/** A game with a field of every kind, and a system for each way of being woken. */
@EcsGame
public final class Farm {
    enum Mood {
        CALM,
        CROSS
    }

    record Spot(int row, int column) {
        Spot {
            if (row < 0) throw new IllegalArgumentException("The row is negative.");
        }
    }

    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x) {}

    @Component
    record Animal(
            @Capacity(40) String name,
            Mood mood,
            boolean tame,
            byte legs,
            long tag,
            char mark,
            double weight,
            Entity friend,
            @Capacity(2) Spot[] path) {}

    @Component
    record Dice(int roll) {}

    @Component
    record Fence() {}

    @Component(singleton = true)
    record Weather(int wind) {}

    @Message
    record Push(@Recipient Entity entity, float x) {
        Push {
            if (x > 100) throw new IllegalArgumentException("That is too hard.");
        }
    }

    @Message
    record Remind(int ticks, int times) {}

    @Message
    record Bell(int ticks) {}

    @Message
    record Crash(@Capacity(40) String why) {}

    @Query
    interface Placed {
        PositionReader position();
    }

    static final class Census {
        int count;
    }

    private Farm() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, WeatherReader weather) {
        position.x(position.x() + velocity.x() + weather.wind());
    }

    @EcsSystem
    static void count(@Builds Census census, EntityQuery<Placed> placed) {
        census.count = placed.count();
    }

    @EcsSystem
    static void feed(AnimalWriter animal, @Resource Census census) {
        if (census.count < 0) animal.mood(Mood.CROSS);
    }

    @EcsSystem
    static void roll(DiceWriter dice, Rng rng) {
        dice.roll(rng.nextInt(1));
    }

    @Interpreter
    static void push(Push push, VelocityWriter velocity) {
        velocity.x(velocity.x() + push.x());
    }

    @Interpreter
    static void remind(Remind remind, Commands commands) {
        for (int i = 0; i < remind.times(); i++) {
            commands.loopback(new Bell(remind.ticks()), remind.ticks());
        }
    }

    @Interpreter
    static void ring(Bell bell, Commands commands) {
        commands.spawn(new Fence(), new Dice(bell.ticks()));
    }

    @Interpreter
    static void crash(Crash crash) {
        throw new IllegalStateException(crash.why());
    }

    static Animal animal(String name) {
        return new Animal(name, Mood.CALM, false, (byte) 4, 0, 'a', 1, Entity.NONE, new Spot[0]);
    }
}
