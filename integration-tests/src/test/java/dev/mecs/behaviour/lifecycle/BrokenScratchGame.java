package dev.mecs.behaviour.lifecycle;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Scratch;

/** An interpreter of this game takes a scratch object that cannot be made. */
@EcsGame
final class BrokenScratchGame {
    @Component(singleton = true)
    record Clock(int ticks) {}

    @Message
    record Knock() {}

    public static final class Notes {
        public Notes() {
            throw new IllegalStateException("no paper");
        }
    }

    private BrokenScratchGame() {}

    @EcsSystem
    static void count(ClockWriter clock) {
        clock.ticks(clock.ticks() + 1);
    }

    @Interpreter
    static void answer(Knock knock, @Scratch Notes notes) {}
}
