package dev.mecs.behaviour.lifecycle;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;

/** A small game whose main runs one tick. */
@EcsGame
final class FirstTickGame {
    @Component
    record Fuse(int ticks) {}

    @Message
    record Douse(@Recipient Entity entity) {}

    private FirstTickGame() {}

    @EcsSystem
    static void burn(FuseWriter fuse, Entity entity, Commands commands) {
        fuse.ticks(fuse.ticks() - 1);
        if (fuse.ticks() == 0) commands.destroy(entity);
    }

    @Interpreter
    static void douse(Douse douse, FuseWriter fuse) {
        fuse.ticks(Integer.MAX_VALUE);
    }

    public static void main(String[] args) {
        try (Simulation sim = Simulation.builder(FirstTickGameRegistry.get()).build()) {
            Entity bomb = sim.edit().spawn(new Fuse(3));
            sim.tick();
            System.out.print(sim.entities().get(bomb, Fuse.class).ticks());
        }
    }
}
