package dev.mecs.laws.batches;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;

/** Each interpreter folds its calls into a number, so that the result depends on their order. */
@EcsGame
final class DuelGame {
    @Component
    record Scars(long sum) {}

    @Component(toggled = true)
    record Shield() {}

    @Component(singleton = true)
    record Noise(long sum) {}

    @Message
    record Hit(int strength, @Recipient Entity target) {}

    @Message
    record Taunt(@Recipient Entity target, int loudness) {}

    @Message
    record Bell(int tone) {}

    private DuelGame() {}

    @Interpreter
    @Without(Shield.class)
    static void suffer(HitReader hit, Entity entity, ScarsWriter scars) {
        if (hit.strength() < 0) throw new IllegalStateException("A hit cannot heal.");
        scars.sum(scars.sum() * 31 + hit.strength() + entity.index());
    }

    /** It needs no component, so any live recipient will do. */
    @Interpreter
    static void hear(Taunt taunt, Entity entity, NoiseWriter noise) {
        noise.sum(noise.sum() * 31 + taunt.loudness() + entity.index());
    }

    @Interpreter
    static void ring(Bell bell, NoiseWriter noise) {
        noise.sum(noise.sum() * 31 + bell.tone());
    }
}
