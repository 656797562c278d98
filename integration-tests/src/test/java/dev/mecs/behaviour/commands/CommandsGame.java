package dev.mecs.behaviour.commands;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;
import java.util.function.Consumer;

@EcsGame
final class CommandsGame {
    @Component
    record Position(int x, int y) {}

    @Component
    record Follows(Entity leader) {}

    @Component
    record Burning() {}

    @Component
    record Shield(int strength) {}

    @Component
    record Bag(@Capacity(2) int[] items) {}

    @Message
    record Teleport(@Recipient Entity entity, int x) {}

    /** What start-up queues, and what the two systems queue in the first tick. */
    record Plan(Consumer<Commands> atStartUp, Consumer<Commands> first, Consumer<Commands> second) {}

    @EcsSystem
    @SuppressWarnings("MECS014") // Each test gives it commands of its own.
    static void first(Commands commands, Tick tick, @Resource Plan plan) {
        if (tick.number() == 1) {
            plan.first().accept(commands);
        }
    }

    @EcsSystem
    static void second(Commands commands, Tick tick, @Resource Plan plan) {
        if (tick.number() == 1) {
            plan.second().accept(commands);
        }
    }

    @Interpreter
    static void teleport(Teleport teleport, PositionWriter position) {
        position.x(teleport.x());
    }

    @Startup
    static void begin(Commands commands, @Resource Plan plan) {
        plan.atStartUp().accept(commands);
    }
}
