package dev.mecs.sample.bench.net;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;

/** A game with no annotations for the network, in which every entity moves in every tick, and input is echoed. */
@EcsGame
final class Herd {
    @Component
    record Position(float x, float y) {}

    @Component(singleton = true)
    record Echo(int number) {}

    @Message(input = true)
    record Ping(int number) {}

    @EcsView(game = Herd.class)
    static final class Onlooker {
        private Onlooker() {}
    }

    private Herd() {}

    @Interpreter
    static void echo(Ping ping, EchoWriter echo) {
        echo.number(ping.number());
    }

    @EcsSystem
    static void move(PositionWriter position) {
        position.set(new Position(position.x() + 0.03f, position.y() + 0.01f));
    }
}
