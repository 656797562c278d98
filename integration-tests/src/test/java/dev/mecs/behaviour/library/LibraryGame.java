package dev.mecs.behaviour.library;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.runtime.Entity;

@EcsGame
final class LibraryGame {
    @Component
    record Position(int x, int y) {}

    @Component
    record Frozen() {}

    @Component
    record Name(@Capacity(4) String text, @Capacity(2) int[] marks) {}

    @Component(singleton = true)
    record Score(int points, Entity leader, @Capacity(4) String title) {}

    @Message
    record Say(@Capacity(4) String text) {}

    @Query
    interface Movable {
        PositionWriter position();
    }

    @Interpreter
    static void say(Say say, ScoreWriter score) {
        score.title(say.text());
    }
}
