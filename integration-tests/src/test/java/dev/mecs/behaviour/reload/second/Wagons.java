package dev.mecs.behaviour.reload.second;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Formerly;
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

/** The next version of the carts, with a new field, a wider one, and a type that shifts the numbers of the others. */
@EcsGame
public final class Wagons {
    @Component
    public record Axle(int size) {}

    @Component
    @Predicted
    @Formerly("dev.mecs.behaviour.reload.first.Carts.Spot")
    public record Spot(int x, int y) {}

    @Component(toggled = true)
    @Formerly("dev.mecs.behaviour.reload.first.Carts.Glow")
    public record Glow(int level) {}

    @Message(input = true)
    @Formerly("dev.mecs.behaviour.reload.first.Carts.Push")
    public record Push(@Recipient Entity cart, long amount) {}

    @Message
    @Formerly("dev.mecs.behaviour.reload.first.Carts.Pushed")
    public record Pushed(long amount) {}

    public record Rules(int step) {}

    private Wagons() {}

    public static Simulation.Builder builder(int step) {
        return Simulation.builder(WagonsRegistry.get()).resource(Rules.class, new Rules(step));
    }

    @Startup
    static void begin(EntityLibrary library) {
        library.spawn(new Spot(-1000, 0));
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        library.spawn(new Owner(joined.player()), new Spot(0, 0));
    }

    @Interpreter
    static void push(Push push, SpotWriter spot, Commands commands) {
        spot.x(spot.x() + (int) push.amount());
        commands.send(new Pushed(push.amount()));
    }

    @EcsSystem
    static void roll(SpotWriter spot, @Resource Rules rules) {
        spot.y(spot.y() + rules.step());
    }
}
