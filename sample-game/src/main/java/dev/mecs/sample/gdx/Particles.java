package dev.mecs.sample.gdx;

import static dev.mecs.sample.gdx.Art.TILE;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Rng;
import dev.mecs.sample.cli.Playback;

/** Spawns, moves and draws particles. They exist only in the view. */
public final class Particles {
    private static final float DRAG = 3;
    private static final float FADE_SECONDS = 0.25f;

    private Particles() {}

    /** A kind of burst. A negative weight rises, and what has no weight is seen from above. */
    public record Burst(int count, float speed, float weight, float seconds, int colour) {
        public void at(float x, float y, Rng rng, Commands commands) {
            for (int i = 0; i < count; i++) {
                double angle = rng.nextDouble() * 2 * Math.PI;
                float push = speed * rng.nextFloat(0.3f, 1);
                commands.spawn(new Particle(
                        x,
                        y,
                        push * (float) Math.cos(angle),
                        push * (float) Math.sin(angle) - (weight == 0 ? 0 : speed / 3),
                        weight,
                        seconds * rng.nextFloat(0.5f, 1),
                        colour));
            }
        }
    }

    @ViewSystem(order = 5)
    static void move(
            Entity entity, ParticleWriter particle, @Resource Playback playback, Frame frame, Commands commands) {
        float seconds = playback.isRunning() ? frame.seconds() : 0;
        float kept = (float) Math.exp(-DRAG * seconds);
        particle.speedX(particle.speedX() * kept);
        particle.speedY(particle.speedY() * kept + particle.weight() * seconds);
        particle.x(particle.x() + particle.speedX() * seconds);
        particle.y(particle.y() + particle.speedY() * seconds);
        particle.secondsLeft(particle.secondsLeft() - seconds);
        if (particle.secondsLeft() <= 0) commands.destroy(entity);
    }

    @ViewSystem(order = 40)
    static void draw(ParticleReader particle, @Resource Canvas canvas) {
        float left = Math.max(0, Math.min(1, particle.secondsLeft() / FADE_SECONDS));
        float side = 1 + left;
        canvas.fill(
                particle.x() * TILE - side / 2, particle.y() * TILE - side / 2, side, side, particle.colour(), left);
    }
}
