package dev.mecs.behaviour.systems;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.With;
import dev.mecs.annotations.WithAny;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Decimals;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;

@EcsGame(ticksPerSecond = 20)
final class SystemsGame {
    @Component
    record Position(int x) {}

    @Component
    record Velocity(int x) {}

    @Component
    record Shadow(int x) {}

    @Component
    record Trail(int x) {}

    @Component
    record Speed(int x) {}

    @Component
    record Boost(int x) {}

    @Component
    record Red() {}

    @Component
    record Green() {}

    @Component
    record Blue() {}

    @Component(singleton = true)
    record Wind(int x) {}

    @Message
    record Teleport(@Recipient Entity entity, int x) {}

    @EcsSystem
    static void move(PositionWriter position, Velocity velocity, WindReader wind) {
        position.x(position.x() + velocity.x() + wind.x());
    }

    @EcsSystem
    static void storm(WindWriter wind) {
        wind.x(wind.x() + 100);
    }

    @EcsSystem
    static void castShadow(ShadowWriter shadow, PositionReader position) {
        shadow.x(position.x());
    }

    @EcsSystem
    static void trail(TrailWriter trail, @Previous PositionReader position, @Previous Wind wind) {
        trail.x(position.x() + wind.x());
    }

    @EcsSystem
    static void speed(SpeedWriter speed, @Maybe Velocity velocity, @Maybe BoostWriter boost) {
        speed.x((velocity == null ? -1 : velocity.x()) * (boost == null ? 1 : boost.x()));
        if (boost != null) {
            boost.x(1);
        }
    }

    @EcsSystem
    @With({Red.class, Green.class})
    static void with(Entity entity, @Resource Log log) {
        log.add(entity);
    }

    @EcsSystem
    @Without({Red.class, Green.class})
    static void without(Entity entity, @Resource Log log) {
        log.add(entity);
    }

    @EcsSystem
    @WithAny({Red.class, Green.class})
    @Without(Blue.class)
    static void withAny(Entity entity, @Resource Log log) {
        log.add(entity);
    }

    @EcsSystem
    @With(Blue.class)
    static void filterAlone(@Resource Log log) {
        log.add("blue");
    }

    @EcsSystem
    static void clock(Tick tick, @Resource Log log) {
        log.add(tick.number() + " " + Decimals.toString(tick.seconds()));
    }

    @EcsSystem(every = 4, offset = 1)
    static void slowClock(Tick tick, @Resource Log log) {
        log.add(tick.number() + " " + Decimals.toString(tick.seconds()));
    }

    @Startup
    static void begin(Tick tick, @Resource Log log) {
        log.add("start " + tick.number());
    }

    @Interpreter
    static void teleport(Teleport teleport, PositionWriter position) {
        position.x(teleport.x());
    }
}
