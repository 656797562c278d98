package dev.mecs.behaviour.failures;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;

@EcsGame
final class FailuresGame {
    @Component
    record Early(int divisor) {}

    @Component
    record Late(int divisor) {}

    @Component
    record Cursed() {}

    @Component(singleton = true)
    record Doom(boolean due) {}

    @Message
    record Explode(@Recipient Entity entity) {}

    @Message
    record News() {}

    record Opening(boolean fails) {}

    @Startup
    static void begin(@Resource Opening opening) {
        if (opening.fails()) {
            throw new UnsupportedOperationException("no start");
        }
    }

    @EcsSystem
    static void announce(Commands commands, Tick tick) {
        if (tick.number() > 2) {
            commands.send(new News());
        }
    }

    @EcsSystem
    static void early(EarlyWriter early) {
        early.divisor(early.divisor() / early.divisor());
    }

    @EcsSystem
    static void late(LateWriter late) {
        late.divisor(late.divisor() / late.divisor());
    }

    @EcsSystem
    static void once(Doom doom) {
        if (doom.due()) {
            throw new AssertionError("doom");
        }
    }

    @Interpreter
    static void explode(Explode explode, Early early) {
        throw new UnsupportedOperationException("boom");
    }

    @OnAdded(Cursed.class)
    static void curse(Entity entity) {
        throw new UnsupportedOperationException("curse");
    }
}
