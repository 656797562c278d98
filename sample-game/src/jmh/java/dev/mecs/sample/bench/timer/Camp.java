package dev.mecs.sample.bench.timer;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;

/** Shielded soldiers who stand still, and a few who march or have their shields renewed. */
@EcsGame
final class Camp {
    @Component
    record Distance(long steps) {}

    @Component
    record Marching() {}

    @Component(toggled = true)
    record Shield(int strength) {}

    @Component
    record Blessed(int ticks) {}

    private Camp() {}

    @EcsSystem
    @With(Marching.class)
    static void march(DistanceWriter distance) {
        distance.steps(distance.steps() + 1);
    }

    @EcsSystem
    static void bless(Entity entity, BlessedReader blessed, Commands commands) {
        commands.setFor(entity, new Shield(1), blessed.ticks());
    }
}
