package dev.mecs.sample.bench.suite.toggle.toggled;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.sample.bench.suite.toggle.ScarsWriter;
import dev.mecs.sample.bench.suite.toggle.Toggle;
import dev.mecs.sample.bench.suite.toggle.ToggleWorkload;

/** {@link Toggle}, with a toggled component. */
@EcsGame
public final class Toggled {
    @Component(toggled = true)
    public record Burning(int heat) {}

    private Toggled() {}

    @EcsSystem
    static void burn(ScarsWriter scars, BurningReader burning) {
        scars.count(scars.count() + burning.heat());
    }

    @EcsSystem
    @With(Toggle.Position.class)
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
