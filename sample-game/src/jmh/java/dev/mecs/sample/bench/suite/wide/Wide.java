package dev.mecs.sample.bench.suite.wide;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Tick;

/** Changes one of 32 fields. */
@EcsGame
final class Wide {
    @Component
    record Stats(
            float strength,
            float agility,
            float stamina,
            float wisdom,
            float charm,
            float luck,
            float armour,
            float speed,
            float reach,
            float sight,
            float hearing,
            float stealth,
            float hunger,
            float thirst,
            float fatigue,
            float warmth,
            float mana,
            float focus,
            float morale,
            float fame,
            float gold,
            float debt,
            float weight,
            float height,
            float age,
            float fire,
            float frost,
            float poison,
            float shock,
            float acid,
            float light,
            float shadow) {}

    @Component
    record Appetite(float rate) {}

    private Wide() {}

    @EcsSystem
    static void starve(StatsWriter stats, AppetiteReader appetite, Tick tick) {
        stats.hunger(stats.hunger() + appetite.rate() * tick.seconds());
    }
}
