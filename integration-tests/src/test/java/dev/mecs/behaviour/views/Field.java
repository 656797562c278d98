package dev.mecs.behaviour.views;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.VisibleTo;

/** A game at ten ticks a second, and a view that logs what it meets. */
@EcsGame(ticksPerSecond = 10)
final class Field {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x) {}

    @Component(scope = Scope.SERVER)
    record Plan(int step) {}

    @Component(scope = Scope.OWNER)
    record Purse(int coins) {}

    @Component(scope = Scope.VIEW)
    record Glow(int frames) {}

    @Message(input = true)
    record Push(@Recipient Entity entity, float x) {}

    @Message
    record Announce(int player, int times) {}

    @Message
    record Cheer(int number) {}

    @Message
    record Shout(@Recipient Entity entity) {}

    @Message
    record Fail() {}

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity) {
        position.x(position.x() + velocity.x());
    }

    @Interpreter
    static void push(Push push, VelocityWriter velocity) {
        velocity.x(push.x());
    }

    @Interpreter
    static void announce(Announce announce, Commands commands) {
        for (int i = 0; i < announce.times(); i++) {
            if (announce.player() == 0) {
                commands.send(new Cheer(i));
            } else {
                commands.send(announce.player(), new Cheer(i));
            }
        }
    }

    @Interpreter
    static void shout(Shout shout, VisibleTo seen, Commands commands) {
        commands.send(seen, new Cheer(7));
    }

    @Interpreter
    static void joined(PlayerJoined joined, Commands commands) {
        commands.send(joined);
    }

    @Interpreter
    static void left(PlayerLeft left, Commands commands) {
        commands.send(left);
    }

    @Interpreter
    static void fail(Fail fail) {
        throw new IllegalStateException("as asked");
    }

    /** What a test has the view do in each frame. */
    interface Script {
        void run(Commands commands, Frame frame);
    }

    @EcsView(game = Field.class)
    static final class Screen {
        @Interpreter
        static void hear(Cheer cheer, @Resource Log log) {
            log.add(cheer);
        }

        @ViewSystem(order = 2)
        static void draw(@Interpolated(snap = 50) PositionReader position, @Resource Log log) {
            log.add(position.x());
        }

        @ViewSystem(order = 1)
        static void fade(GlowWriter glow, @Resource Log log) {
            glow.frames(glow.frames() + 1);
            log.add(glow.toRecord());
        }

        @ViewSystem(order = 3)
        @SuppressWarnings("MECS007") // Tests make it cross the wall, to see the runtime refuse.
        static void script(Commands commands, Frame frame, @Resource Script script) {
            script.run(commands, frame);
        }
    }

    @EcsView(game = Field.class)
    static final class Blank {}
}
