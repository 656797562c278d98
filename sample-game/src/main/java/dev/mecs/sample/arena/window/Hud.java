package dev.mecs.sample.arena.window;

import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.When;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Charging;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Winded;
import dev.mecs.sample.arena.sim.Guns;
import dev.mecs.sample.arena.sim.HealthReader;
import dev.mecs.sample.arena.sim.Heroes;
import dev.mecs.sample.arena.sim.HordeReader;
import dev.mecs.sample.arena.sim.LookReader;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.arena.sim.PositionReader;
import dev.mecs.sample.arena.sim.RadarReader;
import dev.mecs.sample.arena.sim.Senses;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Mouse;
import java.util.Locale;

/** Draws the HUD: the hero's state, the wave, the kills, the boss's health, a map and the crosshair. */
final class Hud {
    private static final int EDGE = 8;
    private static final int LINE = 9;
    private static final float MAP_SCALE = 0.6f;
    private static final int BOSS_BAR = 220;

    private Hud() {}

    @Query
    @With(Boss.class)
    interface BossBody {
        PositionReader position();
    }

    static void bar(float x, float y, float width, float height, float share, int colour, Canvas canvas) {
        canvas.fill(x - 1, y - 1, width + 2, height + 2, Canvas.INK, 0.9f);
        canvas.fill(x, y, width, height, colour, 0.2f);
        canvas.fill(x, y, width * Math.max(0, Math.min(1, share)), height, colour, 1);
    }

    @ViewSystem(order = 50)
    static void begin(@Resource Canvas canvas) {
        canvas.overlay(ArenaView.overlayZoom(canvas));
    }

    @ViewSystem(order = 51)
    @When(
            value = Match.class,
            is = {"LOBBY", "PLAYING"})
    static void drawHero(
            EntityQuery<ArenaView.HeroStatus> heroes,
            ArenaView.Followed followed,
            @Resource Canvas canvas,
            Frame frame) {
        for (ArenaView.HeroStatus hero : heroes.where(Owner.class, followed.player())) {
            canvas.fill(EDGE - 4, EDGE - 4, 124, 45, Canvas.INK, 0.7f);
            canvas.draw(canvas.sprite("heart", 0), EDGE - 1, EDGE - 1, Canvas.WHITE);
            bar(
                    EDGE + 14,
                    EDGE + 1,
                    100,
                    6,
                    (float) hero.health().points() / hero.health().max(),
                    Palette.RED,
                    canvas);
            String weapon = Palette.weapon(hero.gun().shot());
            canvas.draw(canvas.sprite(weapon, 0), EDGE - 2, EDGE + 13, Canvas.WHITE);
            canvas.text(weapon, EDGE + 14, EDGE + 13, 1, Canvas.WHITE);
            float dash = 1 - (float) frame.ticksLeft(hero.entity(), Winded.class) / Heroes.WINDED_TICKS;
            float lance = 1 - (float) frame.ticksLeft(hero.entity(), Charging.class) / Guns.CHARGE_TICKS;
            ability("Dash", EDGE, dash, Palette.CYAN, canvas);
            ability("Lance", EDGE + 60, lance, Palette.GOLD, canvas);
        }
    }

    private static void ability(String name, float x, float share, int colour, Canvas canvas) {
        canvas.text(name, x, EDGE + 24, 1, share >= 1 ? colour : Palette.PALE);
        bar(x, EDGE + 33, 54, 3, share, colour, canvas);
    }

    @ViewSystem(order = 51)
    @When(value = Match.class, is = "PLAYING")
    static void drawProgress(
            MatchReader match, HordeReader horde, EntityQuery<ArenaView.HeroStatus> heroes, @Resource Canvas canvas) {
        float left = canvas.width() - EDGE - 78;
        canvas.fill(left - 4, EDGE - 4, 86, (2 + heroes.count()) * LINE + 8, Canvas.INK, 0.7f);
        canvas.text("Wave " + Math.max(1, match.wave()) + "/" + Arena.WAVES.size(), left, EDGE, 1, Palette.GOLD);
        canvas.text("Enemies " + horde.enemies(), left, EDGE + LINE, 1, Canvas.WHITE);
        float y = EDGE + 2 * LINE + 3;
        for (ArenaView.HeroStatus hero : heroes) {
            String line = String.format(
                    Locale.ROOT,
                    "P%d %s%5d",
                    hero.owner().player(),
                    hero.down() == null ? "kills" : "down ",
                    hero.hero().kills());
            canvas.text(line, left, y, 1, Palette.suit(hero.owner().player()));
            y += LINE;
        }
    }

    @ViewSystem(order = 51)
    @With(Boss.class)
    @When(value = Match.class, is = "PLAYING")
    static void drawBossHealth(HealthReader health, LookReader look, @Resource Canvas canvas) {
        canvas.centredText("The " + Palette.name(look.sprite()), EDGE, 1, Palette.PINK);
        bar(
                (canvas.width() - BOSS_BAR) / 2,
                EDGE + LINE,
                BOSS_BAR,
                5,
                (float) health.points() / health.max(),
                Palette.PINK,
                canvas);
    }

    @ViewSystem(order = 52)
    @When(value = Match.class, is = "PLAYING")
    static void drawMap(
            RadarReader radar,
            EntityQuery<BossBody> bosses,
            EntityQuery<ArenaView.HeroStatus> heroes,
            @Resource Canvas canvas) {
        float width = Arena.WIDTH * MAP_SCALE;
        float height = Arena.HEIGHT * MAP_SCALE;
        float left = canvas.width() - EDGE - width;
        float top = canvas.height() - EDGE - height;
        canvas.fill(left - 1, top - 1, width + 2, height + 2, Palette.PALE, 0.5f);
        canvas.fill(left, top, width, height, Canvas.INK, 0.9f);
        float cell = Senses.RADAR_CELL * MAP_SCALE;
        for (int row = 0; row < radar.rowsLength(); row++) {
            for (long cells = radar.rows(row); cells != 0; cells &= cells - 1) {
                canvas.fill(
                        left + Long.numberOfTrailingZeros(cells) * cell,
                        top + row * cell,
                        cell,
                        cell,
                        Palette.SLIME,
                        0.6f);
            }
        }
        for (BossBody boss : bosses) {
            canvas.fill(
                    left + boss.position().x() * MAP_SCALE - 2,
                    top + boss.position().y() * MAP_SCALE - 2,
                    4,
                    4,
                    Palette.PINK,
                    1);
        }
        for (ArenaView.HeroStatus hero : heroes) {
            canvas.fill(
                    left + hero.position().x() * MAP_SCALE - 1,
                    top + hero.position().y() * MAP_SCALE - 1,
                    2,
                    2,
                    Palette.suit(hero.owner().player()),
                    1);
        }
    }

    @ViewSystem(order = 70)
    static void drawCrosshair(@Resource Mouse mouse, @Resource Canvas canvas, ViewInput input) {
        int zoom = ArenaView.overlayZoom(canvas);
        if (input.player() != 0) {
            canvas.drawRotated(canvas.sprite("crosshair", 0), mouse.x() / zoom, mouse.y() / zoom, 1, 0);
        }
    }
}
