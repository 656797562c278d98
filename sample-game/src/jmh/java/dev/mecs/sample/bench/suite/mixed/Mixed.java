package dev.mecs.sample.bench.suite.mixed;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Scratch;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;

/** Six systems for each entity, and one that draws them all through a query. */
@EcsGame
final class Mixed {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Clock(int age, int dice) {}

    @Component
    record Damage(int attack, int defence) {}

    @Component
    record Health(int points, int deaths) {}

    @Component
    record Sprite(int glyph) {}

    /** The digest of the screen. */
    @Component(singleton = true)
    record Picture(int digest) {}

    @Query
    interface Drawn {
        PositionReader position();

        SpriteReader sprite();
    }

    private Mixed() {}

    @EcsSystem
    static void age(ClockWriter clock) {
        clock.age(clock.age() + 1);
        clock.dice(clock.dice() * 1_664_525 + 1_013_904_223);
    }

    @EcsSystem
    static void steer(VelocityWriter velocity, @Previous PositionReader position, ClockReader clock) {
        if ((clock.age() & 15) == 0) {
            float speed = 1f + (clock.dice() >>> 28);
            velocity.x(position.x() > 64 ? -speed : speed);
            velocity.y(position.y() > 32 ? -speed : speed);
        }
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }

    @EcsSystem
    static void arm(DamageWriter damage, ClockReader clock) {
        damage.attack(4 + (clock.dice() >>> 29));
    }

    @EcsSystem
    static void hurt(HealthWriter health, DamageReader damage) {
        if (health.points() > 0) {
            health.points(health.points() - Math.max(0, damage.attack() - damage.defence()));
        } else {
            health.points(200);
            health.deaths(health.deaths() + 1);
        }
    }

    @EcsSystem
    static void dress(SpriteWriter sprite, HealthReader health) {
        sprite.glyph(health.points() <= 0 ? 'x' : health.points() < 50 ? 'o' : '@');
    }

    @EcsSystem
    static void draw(PictureWriter picture, EntityQuery<Drawn> all, @Scratch Screen screen) {
        screen.clear();
        for (Drawn drawn : all) {
            screen.draw(
                    drawn.position().x(), drawn.position().y(), drawn.sprite().glyph());
        }
        picture.digest(screen.digest());
    }
}
