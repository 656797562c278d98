package dev.mecs.sample.bench.suite.mixed;

import java.util.Arrays;

/** A grid that sprites are added onto, so that the order of drawing does not matter. */
final class Screen {
    private static final int WIDTH = 128;
    private static final int HEIGHT = 64;

    private final int[] cells = new int[WIDTH * HEIGHT];

    void clear() {
        Arrays.fill(cells, 0);
    }

    void draw(float x, float y, int glyph) {
        cells[((int) y & (HEIGHT - 1)) * WIDTH + ((int) x & (WIDTH - 1))] += glyph;
    }

    int digest() {
        return Arrays.hashCode(cells);
    }
}
