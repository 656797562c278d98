package dev.mecs.sample.arena.window;

import static dev.mecs.sample.gdx.Art.TILE;

import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.arena.sim.PositionReader;
import dev.mecs.sample.gdx.Art;
import dev.mecs.sample.gdx.Canvas;

/** Draws the flagstones, the walls, the ring in the middle, and the light that falls on them. */
final class Floor {
    private static final int MOSS_PATCH = 5;
    private static final int RUNES = 12;

    private Floor() {}

    @ViewSystem(order = 11)
    static void drawTiles(@Resource Canvas canvas) {
        int right = Math.min(Arena.WIDTH - 1, (int) ((canvas.left() + canvas.width()) / TILE));
        int bottom = Math.min(Arena.HEIGHT - 1, (int) ((canvas.top() + canvas.height()) / TILE));
        for (int y = Math.max(0, (int) (canvas.top() / TILE)); y <= bottom; y++) {
            for (int x = Math.max(0, (int) (canvas.left() / TILE)); x <= right; x++) drawTile(x, y, canvas);
        }
    }

    private static void drawTile(int x, int y, Canvas canvas) {
        int noise = Art.noise(x, y);
        boolean wall = x == 0 || y == 0 || x == Arena.WIDTH - 1 || y == Arena.HEIGHT - 1;
        boolean mossy = Art.noise((x + noise % 3) / MOSS_PATCH, (y + noise / 3 % 3) / MOSS_PATCH) % 6 == 0;
        canvas.draw(
                canvas.sprite(wall ? "wall" : mossy ? "moss" : "floor", noise / 9), x * TILE, y * TILE, Canvas.WHITE);
        if (!wall && noise % 23 == 0) {
            canvas.draw(canvas.sprite("litter", noise / 23), x * TILE + noise % 7, y * TILE + noise % 11, Canvas.WHITE);
        }
    }

    /** The ring shines while it waits for the heroes. */
    @ViewSystem(order = 13)
    static void drawRing(MatchReader match, @Resource Canvas canvas, Frame frame) {
        float x = Arena.CENTRE_X * TILE;
        float y = Arena.CENTRE_Y * TILE;
        float radius = Arena.RING * TILE;
        float light = match.phase() == Phase.LOBBY ? 0.7f + 0.2f * Art.wave(frame, 3) : 0.15f;
        canvas.glow(x, y, 2 * radius, 0x3aa8f0, light * 0.6f);
        canvas.ring(x, y, radius, 2, Palette.CYAN, light);
        canvas.ring(x, y, radius - 9, 1, Palette.CYAN, light * 0.6f);
        for (int i = 0; i < RUNES; i++) {
            double radians = 2 * Math.PI * i / RUNES + frame.totalSeconds() / 5;
            float fromX = x + (radius - 9) * (float) Math.cos(radians);
            float fromY = y + (radius - 9) * (float) Math.sin(radians);
            canvas.beam(fromX, fromY, (float) radians, 9, 2, Palette.CYAN, light * 0.6f);
            if (i % 3 == 0) {
                float side = (radius - 9) * (float) Math.sqrt(2);
                canvas.beam(fromX, fromY, (float) (radians + 3 * Math.PI / 4), side, 1, Palette.CYAN, light * 0.35f);
            }
        }
    }

    @ViewSystem(order = 14)
    @With(Pillar.class)
    static void drawFirelight(Entity pillar, PositionReader at, @Resource Canvas canvas, Frame frame) {
        if (!canvas.shows(at.x() * TILE, at.y() * TILE, 110)) return;
        canvas.glow(
                at.x() * TILE,
                at.y() * TILE - 8,
                110,
                Palette.FIRE,
                0.42f + 0.03f * Art.wave(frame, 9 + pillar.index() % 5));
    }

    @ViewSystem(order = 14)
    @With(Hero.class)
    static void drawLamplight(
            @Interpolated(snap = ArenaView.TELEPORT) PositionReader at, OwnerReader owner, @Resource Canvas canvas) {
        canvas.glow(at.x() * TILE, at.y() * TILE, 70, Palette.suit(owner.player()), 0.3f);
    }
}
