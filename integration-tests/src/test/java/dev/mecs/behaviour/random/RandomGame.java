package dev.mecs.behaviour.random;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Resource;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Rng;

@SuppressWarnings("MECS008") // Its tests reach into it.
@EcsGame
final class RandomGame {
    @Component
    record Luck(long value) {}

    @Component
    record Charm(long value) {}

    @Component
    record Marked() {}

    @Message
    record OpenChest() {}

    @Message
    record Probe() {}

    interface Draws {
        void from(Rng rng);
    }

    @EcsSystem(id = "00000000-0000-0000-0000-000000000001")
    static void luck(LuckWriter luck, Rng rng) {
        luck.value(rng.nextLong());
    }

    @EcsSystem
    static void charm(CharmWriter charm, Rng rng) {
        charm.value(rng.nextLong());
    }

    @Interpreter
    static void open(OpenChest chest, Rng rng, @Resource Log log) {
        log.add(rng.nextLong());
    }

    @Interpreter(id = "00000000-0000-0000-0000-000000000002")
    static void probe(Probe probe, Rng rng, @Resource Draws draws) {
        draws.from(rng);
    }
}
