package dev.mecs.sample.platformer.window;

import static dev.mecs.sample.gdx.Art.TILE;
import static dev.mecs.sample.gdx.Art.animationFrame;
import static dev.mecs.sample.gdx.Art.wave;
import static dev.mecs.sample.platformer.play.FollowCamera.TELEPORT;

import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.FlashReader;
import dev.mecs.sample.platformer.play.PlayerStatusReader;
import dev.mecs.sample.platformer.play.StatusUpdater;
import dev.mecs.sample.platformer.sim.Bullet;
import dev.mecs.sample.platformer.sim.ContactReader;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.EnemyReader;
import dev.mecs.sample.platformer.sim.FacingReader;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.PickupReader;
import dev.mecs.sample.platformer.sim.Platform;
import dev.mecs.sample.platformer.sim.PositionReader;
import dev.mecs.sample.platformer.sim.ShieldedReader;
import dev.mecs.sample.platformer.sim.SizeReader;
import dev.mecs.sample.platformer.sim.VelocityReader;
import dev.mecs.sample.platformer.sim.WeaponReader;
import org.jspecify.annotations.Nullable;

/** Draws the simulation's entities, with a system for each kind. Their positions are interpolated between ticks. */
final class EntityRenderer {
    private static final float STEPS_PER_TILE = 1.8f;
    private static final float FLASH_PER_SECOND = 25;
    private static final int RECOIL_TICKS = 10;

    private EntityRenderer() {}

    @ViewSystem(order = 29)
    @With(Hero.class)
    static void drawHeadlight(
            @Interpolated(snap = TELEPORT) PositionReader at, FacingReader facing, @Resource Canvas canvas) {
        canvas.glow((at.x() + facing.way().sign() * 0.5f) * TILE, at.y() * TILE - 4, 3.5f * TILE, 0xffe2a8, 0.2f);
    }

    @ViewSystem(order = 30)
    @With(Platform.class)
    static void drawPlatform(
            @Interpolated(snap = TELEPORT) PositionReader at, SizeReader size, @Resource Canvas canvas, Frame frame) {
        float top = (at.y() - size.halfHeight()) * TILE;
        canvas.draw(canvas.sprite("platform", 0), (at.x() - size.halfWidth()) * TILE, top, Canvas.WHITE);
        canvas.glow(at.x() * TILE, top + 8, 14, 0x3fd0e8, 0.5f + 0.1f * wave(frame, 14));
    }

    @ViewSystem(order = 31)
    static void drawPickup(PickupReader pickup, PositionReader at, @Resource Canvas canvas, Frame frame) {
        float x = at.x() * TILE;
        float y = at.y() * TILE + 1.5f * (float) Math.sin(3 * frame.totalSeconds() + at.x());
        if (!canvas.shows(x, y, 2 * TILE)) return;
        switch (pickup.kind()) {
            case COIN -> {
                canvas.glow(x, y, TILE, 0xffd94a, 0.35f);
                canvas.drawStanding(canvas.sprite("coin", animationFrame(frame, 7) + (int) at.x()), x, y + 5, false, 0);
            }
            case HEART -> {
                canvas.glow(x, y, TILE, 0xf2435f, 0.55f);
                canvas.drawStanding(canvas.sprite("heart", 0), x, y + 4, false, 0);
            }
            // SceneryRenderer draws the lamp itself, since it stays after it is lit. An unlit one only glows faintly.
            case LAMP -> canvas.glow(x, at.y() * TILE - 7, 7, 0xffa53d, 0.7f + 0.3f * wave(frame, 4));
        }
    }

    @ViewSystem(order = 32)
    static void drawCrawler(
            EnemyReader enemy,
            @Interpolated(snap = TELEPORT) PositionReader at,
            SizeReader size,
            @Maybe @Nullable FlashReader flash,
            @Resource Canvas canvas) {
        String sprite = switch (enemy.state()) {
            case PATROL -> "crawler-walk";
            case CHASE -> "crawler-chase";
            case REST, STUNNED -> "crawler-rest";
        };
        canvas.drawStanding(
                canvas.sprite(sprite, (int) (at.x() * 3 * STEPS_PER_TILE)),
                at.x() * TILE,
                (at.y() + size.halfHeight()) * TILE,
                enemy.facing() == Direction.LEFT,
                light(flash));
    }

    /** The run animation follows the distance covered, so it needs no state and stops when the game does. */
    @ViewSystem(order = 33)
    @With(Hero.class)
    static void drawHero(
            @Interpolated(snap = TELEPORT) PositionReader at,
            VelocityReader velocity,
            ContactReader contact,
            FacingReader facing,
            OwnerReader owner,
            @Maybe @Nullable ShieldedReader shielded,
            @Maybe @Nullable FlashReader flash,
            @Resource Canvas canvas,
            Frame frame) {
        boolean running = velocity.x() != 0;
        String sprite =
                contact.ground() ? running ? "hero-run" : "hero-idle" : velocity.y() < 0 ? "hero-jump" : "hero-fall";
        int step = running ? (int) (at.x() * STEPS_PER_TILE) : animationFrame(frame, 2);
        float light = shielded != null && animationFrame(frame, 12) % 2 == 0 ? 1 + light(flash) : light(flash);
        canvas.drawStanding(
                canvas.sprite(sprite, step, owner.player() - 1),
                at.x() * TILE,
                (at.y() + Heroes.SIZE.halfHeight()) * TILE,
                facing.way() == Direction.LEFT,
                light);
    }

    @ViewSystem(order = 34)
    static void drawGun(
            WeaponReader weapon,
            @Interpolated(snap = TELEPORT) PositionReader at,
            @FromParent @Nullable FacingReader facing,
            @Resource Canvas canvas) {
        if (facing == null) return;
        int sign = facing.way().sign();
        int recoil = Math.max(0, weapon.cooldownTicks() - RECOIL_TICKS);
        float x = at.x() * TILE - sign * recoil / 2f;
        canvas.drawStanding(canvas.sprite("gun", 0), x, at.y() * TILE + 5, sign < 0, 0);
        if (recoil > 0) canvas.glow(x + sign * 8, at.y() * TILE + 1, 2 * recoil, 0x8ff5ff, 0.9f);
    }

    @ViewSystem(order = 35)
    @With(Bullet.class)
    static void drawBullet(
            @Interpolated(snap = TELEPORT) PositionReader at,
            VelocityReader velocity,
            @Resource Canvas canvas,
            Frame frame) {
        canvas.glow(at.x() * TILE, at.y() * TILE + 1, 14, 0x3fd0e8, 0.6f);
        canvas.drawStanding(
                canvas.sprite("bullet", animationFrame(frame, 20)),
                at.x() * TILE,
                at.y() * TILE + 3,
                velocity.x() < 0,
                0);
    }

    /** Heroes pass through each other, so with several players an arrow marks the view's own. */
    @ViewSystem(order = 36)
    @With(Hero.class)
    static void drawMarker(
            @Interpolated(snap = TELEPORT) PositionReader at,
            OwnerReader owner,
            PlayerStatusReader status,
            EntityQuery<StatusUpdater.PlayerScore> players,
            @Resource Canvas canvas) {
        if (owner.player() != status.player() || players.count() == 1) return;
        canvas.drawStanding(
                canvas.sprite("marker", 0, owner.player() - 1), at.x() * TILE, (at.y() - 0.6f) * TILE, false, 0);
    }

    private static float light(@Nullable FlashReader flash) {
        return flash == null ? 0 : Math.max(0, flash.secondsLeft() * FLASH_PER_SECOND);
    }
}
