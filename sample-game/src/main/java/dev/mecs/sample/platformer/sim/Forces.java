package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.ServerOnly;
import dev.mecs.annotations.Step;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;

/**
 * The one system that writes {@link Velocity}. Each influence is a step with its own parameters, and a later step
 * overrides an earlier one.
 *
 * <p>{@link Movement} runs after this, so what it writes is read here as {@code @Previous}.
 */
@EcsSystem
public final class Forces {
    public static final float RUN_SPEED = 7;

    /** Enough to get onto a ledge three tiles up. */
    public static final float JUMP_SPEED = 19;

    private static final float GRAVITY = 50;
    private static final float MAX_FALL_SPEED = 25;
    private static final float RELEASED_JUMP_SPEED = 6;
    private static final int GRACE_TICKS = 5;
    private static final float KNOCKBACK_FADE = 0.88f;

    private Forces() {}

    /** A vertical speed after that long under gravity. */
    public static float applyGravity(float speed, float seconds) {
        return Math.min(speed + GRAVITY * seconds, MAX_FALL_SPEED);
    }

    /** A body at rest gets the same velocity in each tick. That is no change, so MECS soon skips it. */
    @Step(1)
    static void fall(VelocityWriter velocity, @Previous ContactReader contact, Tick tick) {
        boolean stopped = velocity.y() > 0 ? contact.ground() : contact.ceiling();
        velocity.y(applyGravity(stopped ? 0 : velocity.y(), tick.seconds()));
    }

    @Step(2)
    static void run(VelocityWriter velocity, ControlsReader controls) {
        velocity.x(controls.run().sign() * RUN_SPEED);
    }

    @Step(3)
    static void jump(
            VelocityWriter velocity, JumpWriter jump, ControlsReader controls, @Previous ContactReader contact) {
        jump.graceTicks(contact.ground() ? GRACE_TICKS : Math.max(0, jump.graceTicks() - 1));
        boolean pressed = controls.jump() && !jump.held();
        boolean released = !controls.jump() && jump.held();
        jump.held(controls.jump());

        if (pressed && jump.graceTicks() > 0) {
            velocity.y(-JUMP_SPEED);
            jump.graceTicks(0);
        }
        // Letting go early cuts the rise short, which makes for a lower jump.
        if (released) velocity.y(Math.max(velocity.y(), -RELEASED_JUMP_SPEED));
    }

    @Step(4)
    @ServerOnly
    static void crawl(VelocityWriter velocity, EnemyReader enemy) {
        velocity.x(enemy.facing().sign() * enemy.pace());
    }

    @Step(5)
    static void knockBack(Entity entity, VelocityWriter velocity, KnockbackWriter knockback, Commands commands) {
        velocity.x(knockback.speed());
        knockback.speed(knockback.speed() * KNOCKBACK_FADE);
        if (Math.abs(knockback.speed()) < 1) commands.remove(entity, Knockback.class);
    }

    @Step(6)
    static void shuttle(VelocityWriter velocity, PlatformReader platform, @Previous PositionReader position) {
        velocity.x(reverseAtEnds(velocity.x(), position.x(), platform.minX(), platform.maxX()));
        velocity.y(reverseAtEnds(velocity.y(), position.y(), platform.minY(), platform.maxY()));
    }

    /** A platform's speed along one axis, turned around if it has reached an end of its track. */
    public static float reverseAtEnds(float speed, float at, float min, float max) {
        boolean atEnd = (speed > 0 && at >= max) || (speed < 0 && at <= min);
        return atEnd ? -speed : speed;
    }
}
