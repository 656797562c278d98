package dev.mecs.sample.bench.suite.arena;

import dev.mecs.sample.bench.suite.work.Workload;
import java.util.Arrays;

/**
 * What a game on a peer writes by hand: a grid of the enemies, and the rules that search it. The grid is filled once in
 * a tick, by a counting sort, and keeps a copy of the positions in the order of its cells. The heroes are two plain
 * arrays.
 */
final class Field {
    /** Nothing gets this far from the centre, so no search needs to be clamped. */
    private static final float EXTENT = Rules.SPAWN_DISTANCE + 4;

    final float[] heroXs = new float[Rules.HEROES];
    final float[] heroYs = new float[Rules.HEROES];

    /** The enemies that were hit in this tick, by the ids that they were added with. */
    final int[] hits = new int[1 << 14];

    int hitCount;

    /** Where {@link #chase} has moved an enemy. */
    float movedX;

    float movedY;

    private final float perCell;
    private final int side;
    private final int[] starts;
    private final int[] addedCells;
    private final int[] addedIds;
    private final float[] addedXs;
    private final float[] addedYs;
    private final int[] ids;
    private final float[] xs;
    private final float[] ys;
    private int size;

    Field(int enemies, float cell) {
        perCell = 1 / cell;
        side = (int) (2 * EXTENT * perCell) + 1;
        starts = new int[side * side + 1];
        addedCells = new int[enemies];
        addedIds = new int[enemies];
        addedXs = new float[enemies];
        addedYs = new float[enemies];
        ids = new int[enemies];
        xs = new float[enemies];
        ys = new float[enemies];
        moveHeroes(0);
    }

    void moveHeroes(int tick) {
        for (int hero = 0; hero < Rules.HEROES; hero++) {
            heroXs[hero] = Rules.heroAt(hero, tick, 0);
            heroYs[hero] = Rules.heroAt(hero, tick, 1);
        }
    }

    void clear() {
        Arrays.fill(starts, 0);
        size = 0;
        hitCount = 0;
    }

    void add(int id, float x, float y) {
        int cell = line(y) * side + line(x);
        starts[cell]++;
        addedCells[size] = cell;
        addedIds[size] = id;
        addedXs[size] = x;
        addedYs[size++] = y;
    }

    void sort() {
        int end = 0;
        for (int cell = 0; cell < starts.length; cell++) {
            end += starts[cell];
            starts[cell] = end;
        }
        for (int i = 0; i < size; i++) {
            int place = --starts[addedCells[i]];
            ids[place] = addedIds[i];
            xs[place] = addedXs[i];
            ys[place] = addedYs[i];
        }
    }

    private int line(float coordinate) {
        return (int) ((coordinate + EXTENT) * perCell);
    }

    private static double squared(double x, double y) {
        return x * x + y * y;
    }

    void chase(float x, float y) {
        int prey = nearestHero(x, y);
        float wayX = heroXs[prey] - x;
        float wayY = heroYs[prey] - y;
        int pushX = 0;
        int pushY = 0;
        int blocked = 0;
        int left = line(x - Rules.ROOM);
        int right = line(x + Rules.ROOM);
        int bottom = line(y + Rules.ROOM);
        for (int row = line(y - Rules.ROOM); row <= bottom; row++) {
            int end = starts[row * side + right + 1];
            for (int i = starts[row * side + left]; i < end; i++) {
                float awayX = x - xs[i];
                float awayY = y - ys[i];
                // At the very edge the overlap rounds to 0, so floats give the result that doubles would.
                if (awayX * awayX + awayY * awayY > Rules.ROOM * Rules.ROOM) continue;
                float gap = Rules.length(awayX, awayY);
                if (gap == 0) continue;
                float overlap = Rules.overlap(gap);
                pushX += (int) (awayX / gap * overlap);
                pushY += (int) (awayY / gap * overlap);
                if (awayX * wayX + awayY * wayY < 0) blocked += (int) overlap;
            }
        }
        float pull = Rules.pull(blocked, wayX, wayY);
        movedX = x + Rules.step(wayX, pull, pushX);
        movedY = y + Rules.step(wayY, pull, pushY);
    }

    private int nearestHero(double x, double y) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int hero = 0; hero < Rules.HEROES; hero++) {
            double distance = squared(heroXs[hero] - x, heroYs[hero] - y);
            if (distance < least) {
                least = distance;
                nearest = hero;
            }
        }
        return nearest;
    }

    /** Notes the enemies that a bullet touches, and gives whether it is spent. */
    boolean strike(float x, float y) {
        int before = hitCount;
        float reach = Rules.HIT_RADIUS + 1e-4f; // Rounding must not leave a cell out.
        int left = line(x - reach);
        int right = line(x + reach);
        int bottom = line(y + reach);
        for (int row = line(y - reach); row <= bottom; row++) {
            int end = starts[row * side + right + 1];
            for (int i = starts[row * side + left]; i < end; i++) {
                if (squared((double) xs[i] - x, (double) ys[i] - y) <= squared(Rules.HIT_RADIUS, 0)) {
                    hits[hitCount++] = ids[i];
                }
            }
        }
        return hitCount > before || Rules.isSpent(x, y);
    }

    static float flown(float from, float speed) {
        return from + speed * Workload.SECONDS;
    }
}
