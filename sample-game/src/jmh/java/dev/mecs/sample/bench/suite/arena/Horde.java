package dev.mecs.sample.bench.suite.arena;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;

/** The {@link Rules} in MECS, which has no grid to write or to tune. */
@EcsGame
final class Horde {
    @Component
    @Coordinates
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Hero(int number) {}

    @Component
    record Enemy(int serial, int life, int health) {}

    @Message
    record Hit(@Recipient Entity enemy) {}

    @Query
    @With(Hero.class)
    interface Prey {
        @Previous
        PositionReader position();
    }

    @Query
    @With(Enemy.class)
    interface Near {
        Entity entity();

        @Previous
        PositionReader position();
    }

    private Horde() {}

    @EcsSystem
    static final class Move {
        private Move() {}

        @Step(1)
        @With(Enemy.class)
        static void chase(PositionWriter at, EntityQuery<Prey> heroes, EntityQuery<Near> enemies) {
            float x = at.x();
            float y = at.y();
            Prey prey = heroes.nearestOrNull(x, y, Float.POSITIVE_INFINITY);
            if (prey == null) return;
            float wayX = prey.position().x() - x;
            float wayY = prey.position().y() - y;
            int pushX = 0;
            int pushY = 0;
            int blocked = 0;
            for (Near other : enemies.within(x, y, Rules.ROOM)) {
                float awayX = x - other.position().x();
                float awayY = y - other.position().y();
                float gap = Rules.length(awayX, awayY);
                if (gap == 0) continue;
                float overlap = Rules.overlap(gap);
                pushX += (int) (awayX / gap * overlap);
                pushY += (int) (awayY / gap * overlap);
                if (awayX * wayX + awayY * wayY < 0) blocked += (int) overlap;
            }
            float pull = Rules.pull(blocked, wayX, wayY);
            at.x(x + Rules.step(wayX, pull, pushX));
            at.y(y + Rules.step(wayY, pull, pushY));
        }

        @Step(2)
        static void fly(
                Entity bullet,
                PositionWriter at,
                VelocityReader velocity,
                EntityQuery<Near> enemies,
                Tick tick,
                Commands commands) {
            boolean spent = Rules.isSpent(at.x(), at.y());
            for (Near enemy : enemies.within(at.x(), at.y(), Rules.HIT_RADIUS)) {
                commands.loopback(new Hit(enemy.entity()));
                spent = true;
            }
            if (spent) commands.destroy(bullet);
            at.x(at.x() + velocity.x() * tick.seconds());
            at.y(at.y() + velocity.y() * tick.seconds());
        }

        @Step(3)
        static void shoot(PositionWriter at, HeroReader hero, Tick tick, Commands commands) {
            int now = (int) tick.number();
            at.x(Rules.heroAt(hero.number(), now, 0));
            at.y(Rules.heroAt(hero.number(), now, 1));
            for (int pellet = 0; pellet < Rules.PELLETS; pellet++) {
                commands.spawn(
                        new Position(at.x(), at.y()),
                        new Velocity(
                                Rules.bulletSpeed(hero.number(), now, pellet, 0),
                                Rules.bulletSpeed(hero.number(), now, pellet, 1)));
            }
        }
    }

    @Interpreter
    static void hit(Hit hit, EnemyWriter enemy, EntityLibrary library) {
        enemy.health(enemy.health() - 1);
        if (enemy.health() > 0) return;
        spawnEnemy(enemy.serial(), enemy.life() + 1, library);
        library.destroy(hit.enemy());
    }

    static void spawnEnemy(int serial, int life, EntityLibrary library) {
        library.spawn(
                new Position(Rules.enemyAt(serial, life, 0), Rules.enemyAt(serial, life, 1)),
                new Enemy(serial, life, Rules.HEALTH));
    }
}
