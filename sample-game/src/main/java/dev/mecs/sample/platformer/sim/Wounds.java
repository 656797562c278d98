package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.EntityLibrary;

/** Applies {@link Damage}. An interpreter runs alone, so it may write {@link Velocity} though {@link Forces} does. */
final class Wounds {
    private static final float KNOCKBACK_SPEED = 9;
    private static final float HOP_SPEED = 6;

    private Wounds() {}

    @Interpreter
    static void hurt(
            Damage damage, HealthWriter health, VelocityWriter velocity, EntityLibrary library, Commands commands) {
        health.points(Math.max(0, health.points() - damage.points()));
        velocity.y(-HOP_SPEED);
        library.set(damage.victim(), new Knockback(damage.push().sign() * KNOCKBACK_SPEED));
        commands.send(new Events.Hurt(damage.victim(), health.points()));
    }
}
