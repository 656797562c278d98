package dev.mecs.sample.bench.suite.toggle;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;

/** Each tick half of the entities gain a component and the other half lose it. A system visits those that have it. */
@EcsGame
public final class Toggle {
    @Component
    public record Position(float x, float y) {}

    @Component
    public record Scars(int count) {}

    @Component
    record Burning(int heat) {}

    private Toggle() {}

    @EcsSystem
    static void burn(ScarsWriter scars, BurningReader burning) {
        scars.count(scars.count() + burning.heat());
    }

    @EcsSystem
    @With(Position.class)
    @Without(Burning.class)
    static void ignite(Entity entity, Commands commands) {
        commands.set(entity, new Burning(ToggleWorkload.HEAT));
    }

    @EcsSystem
    @With(Burning.class)
    static void quench(Entity entity, Commands commands) {
        commands.remove(entity, Burning.class);
    }
}
