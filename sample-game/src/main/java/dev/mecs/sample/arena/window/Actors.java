package dev.mecs.sample.arena.window;

import static dev.mecs.sample.gdx.Art.TILE;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.sample.arena.sim.AimReader;
import dev.mecs.sample.arena.sim.BodyReader;
import dev.mecs.sample.arena.sim.BurningReader;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Bullet;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Heading;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Look;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Sprite;
import dev.mecs.sample.arena.sim.DashingReader;
import dev.mecs.sample.arena.sim.GunReader;
import dev.mecs.sample.arena.sim.HeadingReader;
import dev.mecs.sample.arena.sim.HealthReader;
import dev.mecs.sample.arena.sim.LookReader;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.arena.sim.PositionReader;
import dev.mecs.sample.arena.sim.ShieldedReader;
import dev.mecs.sample.arena.sim.Shot;
import dev.mecs.sample.arena.sim.SlowedReader;
import dev.mecs.sample.arena.sim.StrideReader;
import dev.mecs.sample.gdx.Art;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.FlashReader;
import org.jspecify.annotations.Nullable;

/** Draws the simulation's entities: shadows first, then all that stands from the back to the front, then bullets. */
final class Actors {
    /** How far below an entity's position its feet are, as a share of its sprite's height. */
    private static final float FEET = 0.42f;

    private static final float LARGEST = 40;

    private static final float FLAME_RANGE = Shot.FLAME.get(Bullet.class).range();

    private Actors() {}

    /** Where this view first saw a flame, which grows as it flies. */
    @Component(scope = Scope.VIEW)
    record Flame(float x, float y) {}

    @OnAdded(Heading.class)
    static void markFlame(Entity bullet, Position at, LookReader look, Commands commands) {
        if (look.sprite() == Sprite.FLAME) commands.set(bullet, new Flame(at.x(), at.y()));
    }

    @ViewSystem(order = 20)
    @With(Health.class)
    static void drawShadow(
            @Interpolated(snap = ArenaView.TELEPORT) PositionReader at, BodyReader body, @Resource Canvas canvas) {
        float radius = Math.max(6, body.radius() * TILE);
        if (!canvas.shows(at.x() * TILE, at.y() * TILE, LARGEST)) return;
        canvas.drawTinted(
                canvas.sprite("disc", 0),
                at.x() * TILE,
                at.y() * TILE + radius * 0.8f,
                2 * radius,
                radius * 0.8f,
                0,
                0.35f);
    }

    @ViewSystem(order = 21)
    @With(Pickup.class)
    static void drawPickupLight(
            PositionReader at, LookReader look, MatchReader match, @Resource Canvas canvas, Frame frame) {
        int colour = Palette.light(look.sprite());
        canvas.glow(at.x() * TILE, at.y() * TILE, 26, colour, 0.8f);
        canvas.ring(at.x() * TILE, at.y() * TILE, 11 + Art.wave(frame, 5), 1, colour, 0.8f);
        if (match.phase() == Phase.LOBBY) {
            canvas.label(Palette.name(look.sprite()), at.x() * TILE, at.y() * TILE - 21, 1, Palette.PALE);
        }
    }

    @ViewSystem(order = 30)
    @Without({Heading.class, Hero.class})
    @OrderBy(value = Position.class, field = "y")
    static void drawStanding(
            Entity entity,
            @Interpolated(snap = ArenaView.TELEPORT) PositionReader at,
            LookReader look,
            @Maybe @Nullable BurningReader burning,
            @Maybe @Nullable SlowedReader slowed,
            @Maybe @Nullable FlashReader flash,
            @Resource Canvas canvas,
            Frame frame) {
        float x = at.x() * TILE;
        float y = at.y() * TILE;
        if (!canvas.shows(x, y, LARGEST)) return;
        int step = Art.animationFrame(frame, slowed == null ? 8 : 2) + entity.index();
        TextureRegion sprite =
                canvas.sprite(Palette.name(look.sprite()), step, burning != null ? 1 : slowed != null ? 2 : 0);
        if (look.sprite() == Sprite.WARDEN) {
            canvas.glow(x, y, 90, Palette.PINK, 0.5f);
            canvas.drawRotated(sprite, x, y - 8 + 3 * Art.wave(frame, 2), 1.5f, 0);
            if (flash != null) canvas.glow(x, y - 8, 40, Canvas.WHITE, 0.35f);
            return;
        }
        canvas.drawStanding(sprite, x, y + Math.min(10, FEET * sprite.getRegionHeight()), false, flash == null ? 0 : 2);
        if (burning != null) canvas.glow(x, y - 2, 12, Palette.FIRE, 0.35f);
    }

    @ViewSystem(order = 32)
    static void drawBullet(
            Entity entity,
            @Interpolated(snap = ArenaView.TELEPORT) PositionReader at,
            HeadingReader heading,
            LookReader look,
            @Maybe @Nullable FlameReader flame,
            @Resource Canvas canvas,
            Frame frame) {
        float x = at.x() * TILE;
        float y = at.y() * TILE;
        if (!canvas.shows(x, y, TILE)) return;
        float flown = flame == null ? 0 : (float) Math.hypot(at.x() - flame.x(), at.y() - flame.y());
        float scale = flame == null ? 1 : 0.6f + 1.2f * flown / FLAME_RANGE;
        boolean hostile = look.sprite().isEnemyShot();
        canvas.glow(x, y, 9 * scale, Palette.light(look.sprite()), hostile ? 0.9f : 0.45f);
        TextureRegion sprite =
                canvas.sprite(Palette.name(look.sprite()), Art.animationFrame(frame, 15) + entity.index());
        canvas.drawRotated(sprite, x, y, scale, hostile ? 0 : heading.radians());
    }

    /** Heroes come last, so that no crowd hides one. */
    @ViewSystem(order = 34)
    @Without(Down.class)
    @OrderBy(value = Position.class, field = "y")
    static void drawHero(
            @Interpolated(snap = ArenaView.TELEPORT) PositionReader at,
            OwnerReader owner,
            StrideReader stride,
            @Interpolated AimReader aim,
            GunReader gun,
            @Maybe @Nullable ShieldedReader shielded,
            @Maybe @Nullable DashingReader dashing,
            @Resource Canvas canvas,
            Frame frame) {
        float x = at.x() * TILE;
        float y = at.y() * TILE;
        float wayX = (float) Math.cos(aim.radians());
        float wayY = (float) Math.sin(aim.radians());
        boolean runs = stride.x() != 0 || stride.y() != 0;
        TextureRegion body =
                canvas.sprite(runs ? "hero-run" : "hero", Art.animationFrame(frame, runs ? 12 : 2), owner.player() - 1);
        for (int i = 1; dashing != null && i <= 4; i++) {
            canvas.drawTinted(
                    body,
                    x - dashing.x() * 9 * i,
                    y - 2 - dashing.y() * 9 * i,
                    body.getRegionWidth(),
                    body.getRegionHeight(),
                    Palette.CYAN,
                    0.6f - 0.12f * i);
        }
        canvas.drawStanding(body, x, y + 7, wayX < 0, dashing == null ? 0 : 1);
        float reach = aim.firing() ? 6 + Art.wave(frame, 60) : 7;
        canvas.drawRotated(
                canvas.sprite(Palette.weapon(gun.shot()), 0),
                x + wayX * reach,
                y + 2 + wayY * reach,
                1,
                aim.radians(),
                wayX < 0);
        if (aim.firing()) {
            canvas.glow(
                    x + wayX * 15,
                    y + 1 + wayY * 15,
                    13 + 4 * Art.wave(frame, 60),
                    Palette.light(gun.shot().get(Look.class).sprite()),
                    0.9f);
        }
        if (shielded != null) canvas.ring(x, y - 1, 12, 1, Canvas.WHITE, 0.45f + 0.25f * Art.wave(frame, 25));
    }

    @ViewSystem(order = 33)
    @With(Down.class)
    static void drawFallen(PositionReader at, OwnerReader owner, @Resource Canvas canvas) {
        canvas.drawStanding(
                canvas.sprite("hero-down", 0, owner.player() - 1), at.x() * TILE, at.y() * TILE + 7, false, 0);
    }

    @ViewSystem(order = 45)
    @With(Hero.class)
    static void drawHealth(
            @Interpolated(snap = ArenaView.TELEPORT) PositionReader at,
            OwnerReader owner,
            HealthReader health,
            @Resource Canvas canvas) {
        Hud.bar(
                at.x() * TILE - 7,
                at.y() * TILE - 15,
                14,
                2,
                (float) health.points() / health.max(),
                Palette.suit(owner.player()),
                canvas);
    }

    /** A small copy at the window's edge shows the way to a boss that is outside it. */
    @ViewSystem(order = 46)
    @With(Boss.class)
    static void pointAtBoss(PositionReader at, @Resource Canvas canvas, Frame frame) {
        if (canvas.shows(at.x() * TILE, at.y() * TILE, TILE)) return;
        float x = Math.max(canvas.left() + TILE, Math.min(canvas.left() + canvas.width() - TILE, at.x() * TILE));
        float y = Math.max(canvas.top() + 2 * TILE, Math.min(canvas.top() + canvas.height() - TILE, at.y() * TILE));
        canvas.glow(x, y, 26 + 4 * Art.wave(frame, 6), Palette.PINK, 1);
        canvas.drawRotated(canvas.sprite("warden", 0), x, y, 0.5f, 0);
    }
}
