package dev.mecs.behaviour.limits;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Owner;

@EcsGame
final class LimitsGame {
    @Component
    record Position(int x) {}

    @Component
    record Cargo(@Capacity(60) long[] crates) {}

    @Component(singleton = true)
    record Tally(int pings, int letters, int relics) {}

    @Component
    record Relic(@Capacity(60) long[] runes) {}

    @Query
    @With(Owner.class)
    interface Owned {}

    @Message
    record Ping() {}

    @Message
    record Letter(@Capacity(60) long[] words) {}

    @Message
    record Pings(int count, int delay) {}

    @Message
    record Letters(int count, int delay) {}

    @EcsSystem
    static void move(PositionWriter position) {
        position.x(position.x() + 1);
    }

    @Interpreter
    static void pings(Pings pings, Commands commands) {
        for (int i = 0; i < pings.count(); i++) {
            commands.loopback(new Ping(), pings.delay());
        }
    }

    @Interpreter
    static void letters(Letters letters, Commands commands) {
        Letter letter = new Letter(new long[0]);
        for (int i = 0; i < letters.count(); i++) {
            commands.loopback(letter, letters.delay());
        }
    }

    @Interpreter
    static void ring(Ping ping, TallyWriter tally) {
        tally.pings(tally.pings() + 1);
    }

    @Interpreter
    static void read(LetterReader letter, TallyWriter tally) {
        tally.letters(tally.letters() + 1);
    }

    @OnRemoved(Relic.class)
    static void mourn(TallyWriter tally) {
        tally.relics(tally.relics() + 1);
    }

    @EcsView(game = LimitsGame.class)
    static final class Watcher {}
}
