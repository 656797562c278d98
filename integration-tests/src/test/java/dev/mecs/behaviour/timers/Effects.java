package dev.mecs.behaviour.timers;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Resource;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;

/** Status effects that end by themselves: a toggled one with a value, and a plain tag. */
@EcsGame
final class Effects {
    @Component
    record Exposure(int burnt, int slowed) {}

    @Component(toggled = true)
    record Burning(int heat) {}

    @Component
    record Slowed() {}

    /** Renews both effects in every tick. */
    @Component
    record InLava(int ticks) {}

    @Component(singleton = true)
    record Weather(int rain) {}

    @Message(input = true)
    record Ignite(Entity entity, int ticks) {}

    @Message
    record Ask(Entity entity) {}

    private Effects() {}

    @EcsSystem
    static void expose(ExposureWriter exposure, @Maybe BurningReader burning, @Maybe SlowedReader slowed) {
        exposure.burnt(exposure.burnt() + (burning == null ? 0 : 1));
        exposure.slowed(exposure.slowed() + (slowed == null ? 0 : 1));
    }

    @EcsSystem
    static void cool(BurningWriter burning) {
        burning.heat(Math.max(0, burning.heat() - 1));
    }

    @EcsSystem
    static void lava(Entity entity, InLava lava, Commands commands) {
        commands.setFor(entity, new Burning(0), lava.ticks());
        commands.setFor(entity, new Slowed(), lava.ticks());
    }

    @Interpreter
    static void ignite(Ignite ignite, EntityLibrary library) {
        library.setFor(ignite.entity(), new Burning(9), ignite.ticks());
    }

    @Interpreter
    static void ask(Ask ask, EntityLibrary library, @Resource Log log) {
        log.add(library.has(ask.entity(), Burning.class) + " " + library.ticksLeft(ask.entity(), Burning.class));
    }

    @OnAdded(Slowed.class)
    static void slowed(Entity entity, @Resource Log log) {
        log.add("slowed " + entity.index());
    }

    @OnRemoved(Slowed.class)
    static void freed(Entity entity, @Resource Log log) {
        log.add("freed " + entity.index());
    }
}
