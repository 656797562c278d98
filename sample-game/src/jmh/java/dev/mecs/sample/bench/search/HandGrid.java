package dev.mecs.sample.bench.search;

import java.util.Arrays;

/**
 * The usual hand-written grid, in plain arrays. It knows the world's bounds, is refilled in each tick by a counting
 * sort, and packs the coordinates, so that each row of cells is one run.
 */
final class HandGrid {
    final int[] neighbours = new int[Birds.COUNT];
    final float[] awayXs = new float[Birds.COUNT];
    final float[] awayYs = new float[Birds.COUNT];

    private final Birds birds;
    private final float perUnit;
    private final int side;
    private final int[] starts;
    private final int[] cells = new int[Birds.COUNT];
    private final float[] xs = new float[Birds.COUNT];
    private final float[] ys = new float[Birds.COUNT];

    HandGrid(Birds birds, float cellSize) {
        this.birds = birds;
        perUnit = 1 / cellSize;
        side = cell(birds.worldSize) + 1;
        starts = new int[side * side + 1];
    }

    private int cell(float coordinate) {
        return (int) (coordinate * perUnit);
    }

    void tick() {
        birds.fly();
        fill();
        for (int bird = 0; bird < Birds.COUNT; bird++) {
            separate(bird);
        }
    }

    private void fill() {
        Arrays.fill(starts, 0);
        for (int bird = 0; bird < Birds.COUNT; bird++) {
            cells[bird] = cell(birds.ys[bird]) * side + cell(birds.xs[bird]);
            starts[cells[bird]]++;
        }
        int end = 0;
        for (int cell = 0; cell < starts.length; cell++) {
            end += starts[cell];
            starts[cell] = end;
        }
        for (int bird = 0; bird < Birds.COUNT; bird++) {
            int place = --starts[cells[bird]];
            xs[place] = birds.xs[bird];
            ys[place] = birds.ys[bird];
        }
    }

    private void separate(int bird) {
        float x = birds.xs[bird];
        float y = birds.ys[bird];
        int firstColumn = cell(x - Flock.RADIUS);
        int lastColumn = cell(x + Flock.RADIUS);
        int count = 0;
        float awayX = 0;
        float awayY = 0;
        for (int row = cell(y - Flock.RADIUS), lastRow = cell(y + Flock.RADIUS); row <= lastRow; row++) {
            for (int place = starts[row * side + firstColumn], end = starts[row * side + lastColumn + 1];
                    place < end;
                    place++) {
                float dx = x - xs[place];
                float dy = y - ys[place];
                if (dx * dx + dy * dy <= Flock.RADIUS * Flock.RADIUS) {
                    count++;
                    awayX += dx;
                    awayY += dy;
                }
            }
        }
        neighbours[bird] = count;
        awayXs[bird] = awayX;
        awayYs[bird] = awayY;
    }
}
