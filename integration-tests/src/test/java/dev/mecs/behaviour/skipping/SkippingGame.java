package dev.mecs.behaviour.skipping;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Tick;

@EcsGame
final class SkippingGame {
    @Component
    record Source(int value) {}

    @Component
    record Level(int value) {}

    @Component
    record Copy(int value) {}

    @Component
    record Echo(int value) {}

    @Component
    record Sample(int value) {}

    @Component
    record Fuel(int left) {}

    @Component
    record Other(int value) {}

    @Component
    record Habit(boolean emits, boolean draws, boolean readsNumber) {}

    @Component(singleton = true)
    record Bonus(int value) {}

    @Component(singleton = true)
    record Total(int value) {}

    @Message
    record Noise() {}

    @Message
    record Assign(@Recipient Entity entity, int value) {}

    @Query
    interface Sources {
        SourceReader source();
    }

    @EcsSystem
    static void level(LevelWriter level, SourceReader source, BonusReader bonus) {
        level.value(source.value() + bonus.value());
    }

    @EcsSystem
    static void mirror(CopyWriter copy, LevelReader level) {
        copy.value(level.value());
    }

    @EcsSystem
    static void echo(EchoWriter echo, @Previous LevelReader level) {
        echo.value(level.value());
    }

    @EcsSystem(every = 10)
    static void sample(SampleWriter sample, @Maybe SourceReader source) {
        sample.value(source == null ? -1 : source.value());
    }

    @EcsSystem
    static void burn(FuelWriter fuel) {
        fuel.left(Math.max(0, fuel.left() - 1));
    }

    @EcsSystem
    static void habit(HabitReader habit, Commands commands, Rng rng, Tick tick) {
        tick.seconds();
        if (habit.emits()) {
            commands.send(new Noise());
        }
        if (habit.draws()) {
            rng.nextInt();
        }
        if (habit.readsNumber()) {
            tick.number();
        }
    }

    @EcsSystem
    static void total(TotalWriter total, EntityQuery<Sources> sources) {
        int sum = 0;
        for (Sources each : sources) {
            sum += each.source().value();
        }
        total.value(sum);
    }

    @EcsSystem
    static void watch(SourceReader source) {}

    @Interpreter
    static void assign(Assign assign, SourceWriter source) {
        source.value(assign.value());
    }
}
