package dev.mecs.behaviour.flight;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Simulation;

@EcsGame
final class FlightGame {
    @Component
    record Fuel(int left) {}

    @Component(singleton = true)
    record Clock(int ticks) {}

    private FlightGame() {}

    @EcsSystem
    static void burn(FuelWriter fuel) {
        fuel.left(Math.max(0, fuel.left() - 1));
    }

    @EcsSystem
    static void count(ClockWriter clock) {
        clock.ticks(clock.ticks() + 1);
    }

    public static void main(String[] args) {
        try (Simulation sim = Simulation.builder(FlightGameRegistry.get()).build()) {
            sim.advance(3);
            System.out.print(sim.entities().singleton(Clock.class));
        }
    }
}
