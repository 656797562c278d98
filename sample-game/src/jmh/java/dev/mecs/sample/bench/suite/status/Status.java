package dev.mecs.sample.bench.suite.status;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.bench.suite.unit.BirthReader;
import dev.mecs.sample.bench.suite.unit.HealthWriter;
import dev.mecs.sample.bench.suite.unit.Units;

/**
 * Every entity is poisoned for eight ticks in sixteen, counted from its birth. So each tick an eighth of them gain or
 * lose the effect, and a system hurts the half that have it.
 */
@EcsGame(modules = Units.class)
public final class Status {
    public static final int CYCLE = 16;
    public static final int ONSET = 0;
    public static final int CURE = CYCLE / 2;
    public static final int DAMAGE = 3;

    @Component
    record Poisoned(int damage) {}

    private Status() {}

    @EcsSystem
    static void afflict(Entity entity, BirthReader birth, Tick tick, Commands commands) {
        int phase = phase(tick.number(), birth.tick());
        if (phase == ONSET) {
            commands.set(entity, new Poisoned(DAMAGE));
        } else if (phase == CURE) {
            commands.remove(entity, Poisoned.class);
        }
    }

    @EcsSystem
    static void suffer(HealthWriter health, PoisonedReader poisoned) {
        health.points(health.points() - poisoned.damage());
    }

    /** How far an entity is into its cycle. */
    public static int phase(long tick, int born) {
        return (int) (tick - born) & (CYCLE - 1);
    }
}
