package dev.mecs.behaviour.checksums;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Rng;

@EcsGame
final class ChecksumsGame {
    @Component(id = "00000000-0000-0000-0000-00000000000a")
    record Position(float x, double y) {}

    @Component(id = "00000000-0000-0000-0000-00000000000b")
    record Name(@Capacity(6) String text, @Capacity(3) short[] marks) {}

    @Component(id = "00000000-0000-0000-0000-00000000000c")
    record Red() {}

    @Component
    record Blue() {}

    @Component(singleton = true, id = "00000000-0000-0000-0000-00000000000d")
    record Score(int points) {}

    @EcsSystem
    @With(Blue.class)
    static void drift(PositionWriter position, Rng rng) {
        position.x(position.x() + rng.nextFloat());
    }
}
