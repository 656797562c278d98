package dev.mecs.sample.platformer.window;

import static dev.mecs.sample.gdx.Art.noise;
import static dev.mecs.sample.gdx.Art.wave;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.gdx.Canvas;
import java.util.List;

/**
 * Draws the parallax background: layers of stalactites and stalagmites that scroll more slowly the further away they
 * are.
 */
final class Background {
    private static final int HAZE = 0x1d2b4a;
    private static final int STRIP = 2;
    private static final int DUST_SPACING = 56;
    private static final List<Layer> LAYERS = List.of(
            new Layer(0.15f, 26, 0.46f, 0x192440),
            new Layer(0.35f, 38, 0.38f, 0x141c35),
            new Layer(0.6f, 58, 0.27f, 0x0f152a));

    /** Its cones stand that many pixels apart, and reach up to that share of the window's height. */
    private record Layer(float scrollRate, int spacing, float reach, int colour) {}

    private Background() {}

    @ViewSystem(order = 10)
    static void drawLayers(@Resource Canvas canvas) {
        canvas.fill(canvas.left(), canvas.top(), canvas.width(), canvas.height(), HAZE, 1);
        for (Layer layer : LAYERS) {
            float scrolled = canvas.left() * layer.scrollRate();
            for (int x = STRIP * (int) Math.floor(scrolled / STRIP); x < scrolled + canvas.width(); x += STRIP) {
                float left = canvas.left() + x - scrolled;
                float hanging = length(layer, x, 0) * canvas.height();
                float rising = length(layer, x + layer.spacing() / 3, 1) * canvas.height();
                canvas.fill(left, canvas.top(), STRIP, hanging, layer.colour(), 1);
                canvas.fill(left, canvas.top() + canvas.height() - rising, STRIP, rising, layer.colour(), 1);
            }
        }
    }

    /** Specks that drift in the air, one to each cell of a grid. */
    @ViewSystem(order = 11)
    static void drawDust(@Resource Canvas canvas, Frame frame) {
        for (int column = (int) (canvas.left() / DUST_SPACING) - 1;
                column * DUST_SPACING < canvas.left() + canvas.width() + DUST_SPACING;
                column++) {
            for (int row = (int) (canvas.top() / DUST_SPACING) - 1;
                    row * DUST_SPACING < canvas.top() + canvas.height() + DUST_SPACING;
                    row++) {
                int noise = noise(column, row);
                float drift = wave(frame, 0.3 + noise % 7 * 0.08);
                float x = column * DUST_SPACING + noise % DUST_SPACING + 9 * drift;
                float y = row * DUST_SPACING + (noise >> 8) % DUST_SPACING + 6 * wave(frame, 0.2 + noise % 5 * 0.1);
                canvas.fill(x, y, 1, 1, 0x8ff5ff, 0.35f + 0.25f * drift);
            }
        }
    }

    private static float length(Layer layer, int x, int side) {
        int cone = Math.floorDiv(x, layer.spacing());
        float tip = 1 - Math.abs(2f * Math.floorMod(x, layer.spacing()) / layer.spacing() - 1);
        float size = noise(cone, 2 * layer.spacing() + side) % 100 / 100f;
        return layer.reach() * (0.45f + 0.8f * size * tip * tip + noise(x, side) % 3 * 0.012f);
    }
}
