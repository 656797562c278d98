package dev.mecs.sample.bench.suite.bullets;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.bench.suite.unit.BirthReader;
import dev.mecs.sample.bench.suite.unit.Units;
import dev.mecs.sample.bench.suite.unit.Units.Birth;
import dev.mecs.sample.bench.suite.unit.Units.Collider;
import dev.mecs.sample.bench.suite.unit.Units.Health;
import dev.mecs.sample.bench.suite.unit.Units.Position;
import dev.mecs.sample.bench.suite.unit.Units.Sprite;
import dev.mecs.sample.bench.suite.unit.Units.Team;
import dev.mecs.sample.bench.suite.unit.Units.Velocity;

/** Each tick the oldest eighth of the entities are destroyed, and as many are spawned. */
@EcsGame(modules = Units.class)
final class Bullets {
    /** The ticks that a bullet lives. */
    static final int LIFE = 8;

    @Component(singleton = true)
    record Volley(int size) {}

    private Bullets() {}

    @EcsSystem
    static void expire(Entity entity, BirthReader birth, Tick tick, Commands commands) {
        if (isSpent((int) tick.number(), birth.tick())) {
            commands.destroy(entity);
        }
    }

    @EcsSystem
    static void fire(Volley volley, Tick tick, Commands commands) {
        int now = (int) tick.number();
        for (int serial = 0; serial < volley.size(); serial++) {
            commands.spawn(
                    new Position(serial & 255, serial >> 8),
                    new Velocity(serial & 7, 2),
                    new Collider(1, 2),
                    new Health(100 - (serial & 31), 100),
                    new Team(serial & 3),
                    new Sprite(serial & 15, 0),
                    new Birth(now));
        }
    }

    static boolean isSpent(int tick, int born) {
        return tick - born >= LIFE;
    }
}
