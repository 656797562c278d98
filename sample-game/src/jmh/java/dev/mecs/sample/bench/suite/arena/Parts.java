package dev.mecs.sample.bench.suite.arena;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.Part;

/** The components of {@link Horde} as objects, for the peers. */
public final class Parts {
    private Parts() {}

    public static final class Position extends Part<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};

        float x;
        float y;

        Position ofEnemy(int serial, int life) {
            x = Rules.enemyAt(serial, life, 0);
            y = Rules.enemyAt(serial, life, 1);
            return this;
        }

        Position ofHero(int hero, Field field) {
            x = field.heroXs[hero];
            y = field.heroYs[hero];
            return this;
        }

        void chase(Field field) {
            field.chase(x, y);
            x = field.movedX;
            y = field.movedY;
        }

        /** Gives whether the bullet is spent. */
        boolean fly(Velocity velocity, Field field) {
            boolean spent = field.strike(x, y);
            x = Field.flown(x, velocity.x);
            y = Field.flown(y, velocity.y);
            return spent;
        }

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    public static final class Velocity extends Part<Velocity> {
        static final ComponentType<Velocity> TYPE = new ComponentType<>() {};

        float x;
        float y;

        Velocity init(int hero, int tick, int pellet) {
            x = Rules.bulletSpeed(hero, tick, pellet, 0);
            y = Rules.bulletSpeed(hero, tick, pellet, 1);
            return this;
        }

        @Override
        public ComponentType<Velocity> type() {
            return TYPE;
        }
    }

    public static final class Enemy extends Part<Enemy> {
        static final ComponentType<Enemy> TYPE = new ComponentType<>() {};

        int serial;
        int life;
        int health;

        Enemy init(int newSerial, int newLife) {
            serial = newSerial;
            life = newLife;
            health = Rules.HEALTH;
            return this;
        }

        double digest(Position at) {
            return Rules.digest(at.x, at.y, life * Rules.HEALTH - health);
        }

        @Override
        public ComponentType<Enemy> type() {
            return TYPE;
        }
    }
}
