package dev.mecs.sample.platformer.window;

import static dev.mecs.sample.gdx.Art.TILE;
import static dev.mecs.sample.gdx.Art.animationFrame;
import static dev.mecs.sample.gdx.Art.noise;
import static dev.mecs.sample.gdx.Art.wave;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.platformer.sim.CheckpointReader;
import dev.mecs.sample.platformer.sim.Tile;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.List;

/** Draws the visible tiles. Tiles are not entities: the view has the level as a resource, as the simulation does. */
final class SceneryRenderer {
    /** Rock gets darker with each tile from the open air. */
    private static final List<Integer> SHADES = List.of(Canvas.WHITE, 0x8f8fa8, 0x55556e);

    private static final List<Integer> CRYSTAL_LIGHTS = List.of(0x3fd0e8, 0xe866c8, 0x9b7bff);
    private static final int LAMPLIGHT = 0xffa53d;
    private static final int DAYLIGHT = 0xfff3c4;

    /** Light reaches in from this many tiles outside the window. */
    private static final int MARGIN = 4;

    private SceneryRenderer() {}

    private interface Painter {
        void paint(int column, int row);
    }

    @ViewSystem(order = 20)
    static void drawRock(@Resource TileMap map, @Resource Canvas canvas) {
        forVisibleTiles(canvas, 0, (column, row) -> {
            if (!isRock(map, column, row)) return;
            canvas.draw(
                    canvas.sprite("rock", noise(column, row)),
                    column * TILE,
                    row * TILE,
                    SHADES.get(depth(map, column, row)));
        });
        forVisibleTiles(canvas, 1, (column, row) -> {
            if (isRock(map, column, row)) drawEdges(map, canvas, column, row);
        });
    }

    @ViewSystem(order = 21)
    static void drawFixtures(CheckpointReader checkpoint, @Resource TileMap map, @Resource Canvas canvas, Frame frame) {
        forVisibleTiles(canvas, MARGIN, (column, row) -> {
            if (row > map.height()) return;
            float x = (column + 0.5f) * TILE;
            float floor = (row + 1) * TILE;
            switch (map.shown(column, row)) {
                case ROCK -> {}
                case SPIKES -> canvas.drawStanding(canvas.sprite("spikes", 0), x, floor, false, 0);
                case EXIT -> {
                    canvas.drawStanding(canvas.sprite("exit", 0), x, floor, false, 0);
                    canvas.glow(x, floor - TILE, MARGIN * TILE, DAYLIGHT, 0.45f + 0.05f * wave(frame, 2));
                }
                case LAMP ->
                    drawLamp(
                            canvas,
                            x,
                            floor,
                            TileMap.cell(checkpoint.x()) == column && TileMap.cell(checkpoint.y()) == row,
                            frame);
                case PLATFORM, HORIZONTAL_TRACK, VERTICAL_TRACK ->
                    canvas.fill(x - 1, row * TILE + 2, 2, 2, 0x5a6485, 0.7f);
                default -> drawGrowth(map, canvas, column, row);
            }
        });
    }

    private static void forVisibleTiles(Canvas canvas, int margin, Painter painter) {
        int right = TileMap.cell((canvas.left() + canvas.width()) / TILE) + margin;
        int bottom = TileMap.cell((canvas.top() + canvas.height()) / TILE) + margin;
        for (int row = TileMap.cell(canvas.top() / TILE) - margin; row <= bottom; row++) {
            for (int column = TileMap.cell(canvas.left() / TILE) - margin; column <= right; column++) {
                painter.paint(column, row);
            }
        }
    }

    private static boolean isRock(TileMap map, int column, int row) {
        return map.shown(column, row) == Tile.ROCK;
    }

    private static int depth(TileMap map, int column, int row) {
        int depth = SHADES.size() - 1;
        for (int down = -2; down <= 2; down++) {
            for (int across = -2; across <= 2; across++) {
                if (!isRock(map, column + across, row + down)) {
                    depth = Math.min(depth, Math.max(Math.abs(across), Math.abs(down)) - 1);
                }
            }
        }
        return depth;
    }

    private static void drawEdges(TileMap map, Canvas canvas, int column, int row) {
        int x = column * TILE;
        int y = row * TILE;
        int noise = noise(column, row);
        if (!isRock(map, column - 1, row)) {
            canvas.drawStanding(canvas.sprite("rock-side", 0), x + 1.5f, y + TILE, false, 0);
        }
        if (!isRock(map, column + 1, row)) {
            canvas.drawStanding(canvas.sprite("rock-side", 0), x + TILE - 1.5f, y + TILE, true, 0);
        }
        if (!isRock(map, column, row + 1)) {
            canvas.draw(canvas.sprite("rock-bottom", noise), x, y + TILE - 3, Canvas.WHITE);
        }
        if (!isRock(map, column, row - 1) && map.tile(column, row - 1) != Tile.SPIKES) {
            canvas.draw(canvas.sprite("rock-top", noise), x, y - 1, Canvas.WHITE);
        }
    }

    private static void drawLamp(Canvas canvas, float x, float floor, boolean lit, Frame frame) {
        canvas.drawStanding(canvas.sprite("lamp", 0), x, floor, false, 0);
        if (!lit) return;
        canvas.drawStanding(canvas.sprite("flame", animationFrame(frame, 9)), x, floor - 13, false, 0);
        canvas.glow(x, floor - 15, MARGIN * TILE, LAMPLIGHT, 0.5f + 0.04f * wave(frame, 11));
    }

    private static void drawGrowth(TileMap map, Canvas canvas, int column, int row) {
        int kind = noise(column, row) % 14;
        int look = noise(row, column);
        float x = (column + 0.5f) * TILE;
        float floor = (row + 1) * TILE;
        if (isRock(map, column, row - 1) && kind > 8) {
            canvas.draw(canvas.sprite("hanging", look), x - 4, row * TILE - 1, Canvas.WHITE);
        }
        if (!isRock(map, column, row + 1)) return;
        int colour = look % CRYSTAL_LIGHTS.size();
        if (kind < 2) {
            canvas.drawStanding(canvas.sprite(kind == 0 ? "crystal" : "mushroom", look, colour), x, floor, false, 0);
            canvas.glow(x, floor - 4, 26, CRYSTAL_LIGHTS.get(colour), 0.35f);
        } else if (kind < 5) {
            canvas.drawStanding(canvas.sprite("fern", look), x, floor, false, 0);
        }
    }
}
