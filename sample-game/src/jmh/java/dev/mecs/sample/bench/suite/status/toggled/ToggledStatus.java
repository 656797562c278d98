package dev.mecs.sample.bench.suite.status.toggled;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.bench.suite.status.Status;
import dev.mecs.sample.bench.suite.unit.BirthReader;
import dev.mecs.sample.bench.suite.unit.HealthWriter;
import dev.mecs.sample.bench.suite.unit.Units;

/** {@link Status}, with the effect as a toggled component. */
@EcsGame(modules = Units.class)
public final class ToggledStatus {
    @Component(toggled = true)
    record Poisoned(int damage) {}

    private ToggledStatus() {}

    @EcsSystem
    static void afflict(Entity entity, BirthReader birth, Tick tick, Commands commands) {
        int phase = Status.phase(tick.number(), birth.tick());
        if (phase == Status.ONSET) {
            commands.set(entity, new Poisoned(Status.DAMAGE));
        } else if (phase == Status.CURE) {
            commands.remove(entity, Poisoned.class);
        }
    }

    @EcsSystem
    static void suffer(HealthWriter health, PoisonedReader poisoned) {
        health.points(health.points() - poisoned.damage());
    }
}
