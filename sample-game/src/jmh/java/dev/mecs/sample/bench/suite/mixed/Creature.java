package dev.mecs.sample.bench.suite.mixed;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.List;

/** The six components as objects, and the rules of {@link Mixed} on them. */
public record Creature(Position position, Velocity velocity, Clock clock, Damage damage, Health health, Sprite sprite) {
    public static final class Position extends Part<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};

        float x;
        float y;

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    public static final class Velocity extends Part<Velocity> {
        static final ComponentType<Velocity> TYPE = new ComponentType<>() {};

        float x;
        float y;

        @Override
        public ComponentType<Velocity> type() {
            return TYPE;
        }
    }

    public static final class Clock extends Part<Clock> {
        static final ComponentType<Clock> TYPE = new ComponentType<>() {};

        int age;
        int dice;

        @Override
        public ComponentType<Clock> type() {
            return TYPE;
        }
    }

    public static final class Damage extends Part<Damage> {
        static final ComponentType<Damage> TYPE = new ComponentType<>() {};

        int attack;
        int defence;

        @Override
        public ComponentType<Damage> type() {
            return TYPE;
        }
    }

    public static final class Health extends Part<Health> {
        static final ComponentType<Health> TYPE = new ComponentType<>() {};

        int points;
        int deaths;

        @Override
        public ComponentType<Health> type() {
            return TYPE;
        }
    }

    public static final class Sprite extends Part<Sprite> {
        static final ComponentType<Sprite> TYPE = new ComponentType<>() {};

        int glyph;

        @Override
        public ComponentType<Sprite> type() {
            return TYPE;
        }
    }

    static Creature first(int entity) {
        return new Creature(new Position(), new Velocity(), new Clock(), new Damage(), new Health(), new Sprite())
                .filled(entity);
    }

    /** Gives blank components their first values. */
    Creature filled(int entity) {
        position.x = entity % 128;
        position.y = entity % 61;
        velocity.x = 1;
        velocity.y = 1;
        clock.age = entity % 23;
        clock.dice = entity * 0x9E3779B9;
        damage.defence = entity % 5;
        health.points = 1 + entity % 200;
        return this;
    }

    List<Part<?>> parts() {
        return List.of(position, velocity, clock, damage, health, sprite);
    }

    /** One tick of the model. */
    void live() {
        age(clock);
        steer(velocity, position, clock);
        move(position, velocity);
        arm(damage, clock);
        hurt(health, damage);
        dress(sprite, health);
    }

    Look look() {
        return new Look(position.x, position.y, health.points, health.deaths, sprite.glyph);
    }

    static void age(Clock clock) {
        clock.age = clock.age + 1;
        clock.dice = clock.dice * 1_664_525 + 1_013_904_223;
    }

    static void steer(Velocity velocity, Position position, Clock clock) {
        if ((clock.age & 15) == 0) {
            float speed = 1f + (clock.dice >>> 28);
            velocity.x = position.x > 64 ? -speed : speed;
            velocity.y = position.y > 32 ? -speed : speed;
        }
    }

    static void move(Position position, Velocity velocity) {
        position.x = position.x + velocity.x * Workload.SECONDS;
        position.y = position.y + velocity.y * Workload.SECONDS;
    }

    static void arm(Damage damage, Clock clock) {
        damage.attack = 4 + (clock.dice >>> 29);
    }

    static void hurt(Health health, Damage damage) {
        if (health.points > 0) {
            health.points = health.points - Math.max(0, damage.attack - damage.defence);
        } else {
            health.points = 200;
            health.deaths = health.deaths + 1;
        }
    }

    static void dress(Sprite sprite, Health health) {
        sprite.glyph = health.points <= 0 ? 'x' : health.points < 50 ? 'o' : '@';
    }
}
