package dev.mecs.behaviour.reload.first;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;

/** A game before a reload: each player has a cart, which rolls on by the rules. */
@EcsGame
public final class Carts {

    @Component
    @Predicted
    public record Spot(int x) {}

    @Component(toggled = true)
    public record Glow(int level) {}

    @Message(input = true)
    public record Push(@Recipient Entity cart, int amount) {}

    @Message
    public record Pushed(int amount) {}

    public record Rules(int step) {}

    private Carts() {}

    public static Simulation.Builder builder(int step) {
        return Simulation.builder(CartsRegistry.get()).resource(Rules.class, new Rules(step));
    }

    @Startup
    static void begin(EntityLibrary library) {
        library.spawn(new Spot(-1000));
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        library.spawn(new Owner(joined.player()), new Spot(0));
    }

    @Interpreter
    static void push(Push push, SpotWriter spot, Commands commands) {
        spot.x(spot.x() + (int) push.amount());
        commands.send(new Pushed(push.amount()));
    }

    @EcsSystem
    static void roll(SpotWriter spot, @Resource Rules rules) {
        spot.x(spot.x() + rules.step());
    }
}
