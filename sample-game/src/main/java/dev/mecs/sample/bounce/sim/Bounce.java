package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Tick;

/**
 * The bounce game, in which sprites fly about a box. The order of the systems follows from their parameters: bounce,
 * move, turn.
 */
@EcsGame
public final class Bounce {
    public static final int IMAGES = 4;
    public static final float IMAGE_RADIUS = 8;

    private Bounce() {}

    @Startup
    static void populate(EntityLibrary library, @Resource Population population, Rng rng) {
        Arena arena = new Arena(3840, 2160);
        library.setSingleton(arena);
        for (int i = 0; i < population.sprites(); i++) {
            float scale = rng.nextFloat(0.5f, 2);
            float radius = IMAGE_RADIUS * scale;
            library.spawn(
                    new Position(
                            rng.nextFloat(radius, arena.width() - radius),
                            rng.nextFloat(radius, arena.height() - radius)),
                    new Velocity(rng.nextFloat(-150, 150), rng.nextFloat(-150, 150)),
                    new Rotation(0),
                    new Scale(scale),
                    new Sprite(rng.nextInt(IMAGES)));
        }
    }

    /** Without {@code @Previous}, this and {@link #move} would each have to run after the other. */
    @EcsSystem
    static void bounce(
            VelocityWriter velocity, @Previous PositionReader position, ScaleReader scale, ArenaReader arena) {
        float radius = IMAGE_RADIUS * scale.factor();
        velocity.x(inward(velocity.x(), position.x(), radius, arena.width() - radius));
        velocity.y(inward(velocity.y(), position.y(), radius, arena.height() - radius));
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }

    /** MECS skips this for sprites whose velocity stayed the same. {@code Math.atan2} could differ between JVMs. */
    @EcsSystem
    static void turn(RotationWriter rotation, VelocityReader velocity) {
        rotation.radians((float) StrictMath.atan2(velocity.y(), velocity.x()));
    }

    private static float inward(float speed, float at, float min, float max) {
        if (at < min) return Math.abs(speed);
        return at > max ? -Math.abs(speed) : speed;
    }
}
