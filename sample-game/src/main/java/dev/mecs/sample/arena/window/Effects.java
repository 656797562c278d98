package dev.mecs.sample.arena.window;

import static dev.mecs.sample.gdx.Art.TILE;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Rng;
import dev.mecs.sample.arena.sim.Components.Body;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Dashing;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Shielded;
import dev.mecs.sample.arena.sim.Events.Beam;
import dev.mecs.sample.arena.sim.Events.Collected;
import dev.mecs.sample.arena.sim.Guns;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.arena.sim.PositionReader;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Feedback;
import dev.mecs.sample.gdx.Flash;
import dev.mecs.sample.gdx.Particles.Burst;
import dev.mecs.sample.gdx.ShakeWriter;

/** Turns the simulation's messages and changes into particles, stains, beams, flashes and screen shake. */
final class Effects {
    private static final float FLASH_SECONDS = 0.06f;

    private static final Burst GORE = new Burst(5, 8, 0, 0.45f, Palette.SLIME);
    private static final Burst BIG_GORE = new Burst(24, 12, 0, 0.7f, Palette.RED);
    private static final Burst BLOOD = new Burst(14, 9, 0, 0.5f, Palette.RED);
    private static final Burst SPARKLE = new Burst(18, 8, 0, 0.6f, Palette.GOLD);
    private static final Burst EMBERS = new Burst(160, 30, 0, 1.1f, Palette.FIRE);
    private static final Burst DUST = new Burst(10, 5, 0, 0.4f, Palette.PALE);

    private Effects() {}

    enum Kind {
        STAIN(9),
        BEAM(0.3f),
        SHOCKWAVE(0.45f);

        private final float seconds;

        Kind(float seconds) {
            this.seconds = seconds;
        }
    }

    /** Something that only the view has, and that fades. Its size is a radius, or a beam's angle. */
    @Component(scope = Scope.VIEW)
    record Fading(Kind kind, float x, float y, float size, int colour, float age) {}

    /** Where an enemy was last seen. An observer of a removal cannot read the entity's other components. */
    @Component(scope = Scope.VIEW)
    record Remains(float x, float y, float radius) {}

    @OnAdded(Health.class)
    @Without(Hero.class)
    static void notice(Entity enemy, Position at, Body body, Commands commands) {
        commands.set(enemy, new Remains(at.x(), at.y(), body.radius()));
    }

    @ViewSystem(order = 5)
    static void track(RemainsWriter remains, PositionReader at) {
        remains.x(at.x());
        remains.y(at.y());
    }

    /** An enemy that only left the player's sight has not died, and nor have those that a new lobby clears away. */
    @OnRemoved(Remains.class)
    static void slain(
            Remains slain, RemovalCause cause, MatchReader match, ShakeWriter shake, Rng rng, Commands commands) {
        if (cause != RemovalCause.DESTROYED || match.phase() == Phase.LOBBY) return;
        if (slain.radius() > 1) explode(slain.x(), slain.y(), 20, Palette.PINK, shake, rng, commands);
        boolean big = slain.radius() > 0.5f;
        (big ? BIG_GORE : GORE).at(slain.x(), slain.y(), rng, commands);
        commands.spawn(new Fading(Kind.STAIN, slain.x(), slain.y(), slain.radius(), big ? 0x6b1d38 : 0x25593f, 0));
    }

    @Interpreter
    static void beam(Beam beam, ArenaView.Followed followed, ShakeWriter shake, Commands commands) {
        commands.spawn(new Fading(Kind.BEAM, beam.x(), beam.y(), beam.aim(), Palette.suit(beam.player()), 0));
        if (beam.player() == followed.player()) Feedback.shake(shake, 0.7f);
    }

    @Interpreter
    static void collected(Collected collected, Position at, ShakeWriter shake, Rng rng, Commands commands) {
        SPARKLE.at(at.x(), at.y(), rng, commands);
        if (collected.blast() > 0) explode(at.x(), at.y(), collected.blast(), Palette.FIRE, shake, rng, commands);
        else commands.spawn(new Fading(Kind.SHOCKWAVE, at.x(), at.y(), 1.5f, Palette.light(collected.sprite()), 0));
    }

    private static void explode(
            float x, float y, float radius, int colour, ShakeWriter shake, Rng rng, Commands commands) {
        EMBERS.at(x, y, rng, commands);
        commands.spawn(new Fading(Kind.SHOCKWAVE, x, y, radius, colour, 0));
        Feedback.shake(shake, 0.9f);
    }

    @OnChanged(Health.class)
    @Without(Hero.class)
    static void flash(Entity enemy, Commands commands) {
        commands.set(enemy, new Flash(FLASH_SECONDS));
    }

    /** A hero is shielded after each wound, and otherwise only as it arrives. */
    @OnAdded(Shielded.class)
    static void wounded(
            Position at,
            Health health,
            Owner owner,
            ArenaView.Followed followed,
            ShakeWriter shake,
            Rng rng,
            Commands commands) {
        if (health.points() == health.max()) return;
        BLOOD.at(at.x(), at.y(), rng, commands);
        if (owner.player() == followed.player()) Feedback.shake(shake, 0.8f);
    }

    @OnAdded(Dashing.class)
    static void kickUpDust(Position at, Rng rng, Commands commands) {
        DUST.at(at.x(), at.y(), rng, commands);
    }

    @OnAdded(Boss.class)
    static void bossArrives(Position at, ShakeWriter shake, Rng rng, Commands commands) {
        explode(at.x(), at.y(), 30, Palette.PINK, shake, rng, commands);
    }

    @ViewSystem(order = 5)
    static void age(Entity entity, FadingWriter fading, @Resource Playback playback, Frame frame, Commands commands) {
        if (playback.isRunning()) fading.age(Math.min(1, fading.age() + frame.seconds() / fading.kind().seconds));
        if (fading.age() >= 1) commands.destroy(entity);
    }

    @ViewSystem(order = 12)
    static void drawStain(Entity entity, FadingReader stain, @Resource Canvas canvas) {
        float x = stain.x() * TILE;
        float y = stain.y() * TILE;
        float width = 2.6f * stain.size() * TILE;
        if (stain.kind() != Kind.STAIN || !canvas.shows(x, y, width)) return;
        canvas.drawTinted(
                canvas.sprite("splat", entity.index()),
                x,
                y + 3,
                width,
                width * 0.7f,
                stain.colour(),
                Math.min(0.75f, 2 * (1 - stain.age())));
    }

    @ViewSystem(order = 42)
    static void drawLight(FadingReader light, @Resource Canvas canvas) {
        float x = light.x() * TILE;
        float y = light.y() * TILE;
        float left = 1 - light.age();
        if (light.kind() == Kind.BEAM) {
            float length = Guns.LANCE_LENGTH * TILE;
            canvas.beam(x, y, light.size(), length, 26 * left, light.colour(), 0.4f);
            canvas.beam(x, y, light.size(), length, 14 * left, light.colour(), 0.8f);
            canvas.beam(x, y, light.size(), length, 6 * left, Canvas.WHITE, 1);
            canvas.glow(x, y, 45, Canvas.WHITE, left);
        } else if (light.kind() == Kind.SHOCKWAVE) {
            float radius = light.size() * TILE * (1 - left * left * left);
            canvas.glow(x, y, 1.5f * radius, light.colour(), left);
            canvas.ring(x, y, radius, 1 + Math.min(8, light.size()) * left, light.colour(), left);
            canvas.ring(x, y, radius, 1, Canvas.WHITE, left);
        }
    }
}
